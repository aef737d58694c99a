//! `knightlab board`: shows the move graph of a board.

use super::Exit;
use super::board_options::{BoardOptions, OutputFormat};
use crate::render::board::{data, drawing, grid, summary};

/// Show the move graph of a board, with each square's degree (its number of moves)
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab board 8                         the degrees as a grid
  knightlab board 8 -o graph.png            the graph as a picture
  knightlab board cross.txt --piece zebra   a shape file, and another piece")]
pub struct Board {
    #[command(flatten)]
    board_options: BoardOptions,
}

impl Board {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let graph = self.board_options.graph()?;
        let board = graph.board();
        let max_degree = graph.piece().moves().len();
        let destination = self
            .board_options
            .open(board, drawing::MAX_GRAPH_SIDE, &[])?;
        let caption = summary::graph(&graph);
        let mut lines = caption.to_vec();
        lines.extend(summary::prospects(&graph));
        if destination.is_too_large_for_terminal(board, max_degree) {
            destination.summarise(board, &lines, "board.png")?;
            return Ok(Exit::Done);
        }
        let degree = |square| Some(graph.degree(square) as u32);
        let output = destination.output;
        match destination.format {
            OutputFormat::Grid(dialect) => {
                output.write_with(|out| grid::write(out, dialect, board, max_degree, degree))
            }
            OutputFormat::Csv => output.write_with(|out| data::graph_csv(out, &graph)),
            OutputFormat::Json => output.write_with(|out| data::graph_json(out, &graph)),
            OutputFormat::Picture(format) => {
                output.write(format.convert(&drawing::graph(&graph, &caption))?)
            }
        }?;
        say!("{}", lines.join("\n"));
        Ok(Exit::Done)
    }
}
