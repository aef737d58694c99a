//! `knightlab game play`: plays a game with moves from the keyboard, a pipe or a file.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::anyhow;

use super::new::Deal;
use crate::board::{Board, Square, file_and_rank};
use crate::cli::Exit;
use crate::cli::output::unless_closed;
use crate::game::Sitting;
use crate::game::search::Outcome;
use crate::input::diagnostic::{self, Diagnostic};
use crate::render::escape;
use crate::render::game::terminal::{self, Room};
use crate::render::game::{describe, knight_letter, sitting, solution};

/// The lines of the screen that are needed for text, and so are not free for the board.
const TEXT_LINES: u32 = 6;

const INSTRUCTIONS: &str =
    "Type a move's number or a square (row,col); or hint, undo, restart, quit.";

/// Play a game in the terminal
///
/// On each line, type a move's number, or a square such as `3,4` or `e4`. You can also type `hint`,
/// `undo`, `restart` or `quit`, or just the first letter. Several knights move one after another.
///
/// With moves from a pipe or a file, the exit status is 0 for a win, 1 for an illegal move or a
/// game that is not won, and 2 for a line that cannot be read.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  knightlab game play
  knightlab game play --board 12 --pawns 8 --seed 2
  knightlab game play mine.toml < moves.txt")]
pub struct Play {
    /// A scenario file [default: a random game]
    #[arg(conflicts_with = "Deal")]
    file: Option<PathBuf>,

    #[command(flatten)]
    deal: Deal,
}

impl Play {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let game = match &self.file {
            Some(path) => super::read_scenario(path)?,
            None => self.deal.game()?,
        };
        let mut out = anstream::stdout().lock();
        let sitting = Sitting::new(game);
        if sitting.best().outcome == Outcome::Exhausted {
            return end_with_no(&mut out, &solution::verdict(sitting.best()));
        }
        let mut player = Player {
            news: format!(
                "{}. Capture them in the fewest turns.",
                describe(sitting.game())
            ),
            hints: 0,
            sitting,
        };
        if !io::stdin().is_terminal() {
            return player.follow_script(&mut out);
        }
        unless_closed(player.play(&mut out))?;
        Ok(Exit::Done)
    }
}

/// Prints `verdict`, and gives the exit status for the answer "no".
fn end_with_no(out: &mut impl Write, verdict: &str) -> anyhow::Result<Exit> {
    unless_closed(writeln!(out, "{verdict}"))?;
    Ok(Exit::No)
}

/// A line that the player typed.
enum Instruction {
    /// The number of one of the moves on offer.
    Number(usize),
    Squares(Vec<Square>),
    Hint,
    Undo,
    Restart,
    Quit,
    /// An empty line or `help`, which only shows the board again.
    Look,
}

impl Instruction {
    fn read(line: &str, board: &Board) -> Result<Self, Diagnostic> {
        let mut words = Vec::from_iter(line.split(is_separator));
        words.retain(|word| !word.is_empty());
        // Squares as in chess, such as `e4`.
        if !words.is_empty() && words.iter().all(|word| file_and_rank(word).is_some()) {
            let squares = words.iter().map(|word| board.parse_square(word));
            return Ok(Self::Squares(squares.collect::<Result<_, _>>()?));
        }
        // One number chooses a move. Pairs of numbers are squares, such as `3,4` or `3x4`.
        let numbers: Result<Vec<u32>, _> = words
            .iter()
            .flat_map(|word| word.split('x'))
            .filter(|number| !number.is_empty())
            .map(str::parse)
            .collect();
        if let Ok(numbers) = numbers {
            match numbers.as_chunks() {
                ([], []) => return Ok(Self::Look),
                ([], &[number]) => return Ok(Self::Number(number as usize)),
                (pairs, []) => {
                    let squares = pairs.iter().map(|&[row, col]| Square::new(row, col));
                    return Ok(Self::Squares(squares.collect()));
                }
                _ => {}
            }
        }
        Ok(match diagnostic::fold_name(line).as_str() {
            "?" | "help" => Self::Look,
            word if "hint".starts_with(word) => Self::Hint,
            word if "undo".starts_with(word) => Self::Undo,
            word if "restart".starts_with(word) => Self::Restart,
            word if "quit".starts_with(word) || word == "exit" => Self::Quit,
            _ => {
                let line = escape::printable(line.trim());
                let message = format!("`{line}` is neither a move nor a command");
                return Err(Diagnostic::new(message));
            }
        })
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;()[]\u{feff}".contains(character)
}

/// A game in progress, and what the screen says about it.
struct Player {
    sitting: Sitting,
    /// The message about the last instruction.
    news: String,
    hints: u64,
}

impl Player {
    /// Plays with a person, who can try again after a mistake.
    fn play(&mut self, out: &mut impl Write) -> io::Result<()> {
        let mut lines = io::stdin().lock().split(b'\n');
        while !self.is_won() {
            self.show(out)?;
            let line = lines.next().transpose()?.unwrap_or(b"quit".to_vec());
            let line = String::from_utf8_lossy(&line);
            let news = match Instruction::read(&line, self.sitting.game().board()) {
                Ok(Instruction::Quit) => {
                    let standing = sitting::standing(&self.sitting);
                    return writeln!(out, "You left the game. {standing}");
                }
                Ok(instruction) => self.carry_out(instruction),
                Err(mistake) => Err(mistake),
            };
            self.news = news.unwrap_or_else(|why| format!("No move was made: {}.", why.message()));
        }
        self.show(out)
    }

    /// Plays the lines of a pipe or a file. Each move depends on the moves before it, so the first
    /// mistake ends the game.
    fn follow_script(&mut self, out: &mut impl Write) -> anyhow::Result<Exit> {
        for (number, line) in (1..).zip(io::stdin().lock().split(b'\n')) {
            let line = line?;
            let line = String::from_utf8_lossy(&line);
            let instruction = Instruction::read(&line, self.sitting.game().board());
            let instruction =
                instruction.map_err(|why| anyhow!("line {number}: {}", why.message()))?;
            match instruction {
                Instruction::Quit => break,
                Instruction::Look => continue,
                _ if self.is_won() => {
                    let verdict = format!("Line {number} comes after the end of the game.");
                    return end_with_no(out, &verdict);
                }
                _ => {}
            }
            unless_closed(self.show(out))?;
            unless_closed(writeln!(out, "{}\n", escape::printable(line.trim())))?;
            match self.carry_out(instruction) {
                Ok(news) => self.news = news,
                Err(why) => {
                    let verdict = format!("Line {number} is not a legal move: {}.", why.message());
                    return end_with_no(out, &verdict);
                }
            }
        }
        unless_closed(self.show(out))?;
        if self.is_won() {
            return Ok(Exit::Done);
        }
        let standing = sitting::standing(&self.sitting);
        end_with_no(out, &format!("\nThe game is not won. {standing}"))
    }

    fn is_won(&self) -> bool {
        self.sitting.position().is_won()
    }

    /// Carries out `instruction`, and returns the message about it.
    fn carry_out(&mut self, instruction: Instruction) -> Result<String, Diagnostic> {
        let news = match instruction {
            Instruction::Number(number) => {
                let offers = self.sitting.offers();
                let Some(offer) = offers.iter().find(|offer| offer.number == number) else {
                    return Err(Diagnostic::new(format!("move {number} is not possible")));
                };
                return self.carry_out(Instruction::Squares(vec![offer.square]));
            }
            Instruction::Squares(squares) => {
                let turn = self.sitting.position().turn;
                self.sitting.make_moves(&squares)?;
                sitting::news_since(&self.sitting, turn)
            }
            Instruction::Hint => {
                self.hints += 1;
                sitting::hint(&self.sitting, &self.sitting.hint())
            }
            Instruction::Look | Instruction::Quit => String::new(),
            Instruction::Undo if self.sitting.undo() => "The last move is undone.".to_owned(),
            Instruction::Undo => "There is nothing to undo.".to_owned(),
            Instruction::Restart => {
                self.sitting.restart();
                "The game starts again.".to_owned()
            }
        };
        Ok(news)
    }

    fn show(&self, out: &mut impl Write) -> io::Result<()> {
        let room = super::screen().map_or(Room::AMPLE, |screen| Room {
            height: screen.height.saturating_sub(TEXT_LINES),
            ..screen
        });
        let game = self.sitting.game();
        let knight = self.sitting.pending().len();
        let offers = self.sitting.offers();
        let shown = self.sitting.shown_position();
        let board = terminal::board(game, &shown, &offers, shown.knights[knight], room);
        write!(out, "\n{board}")?;
        if self.is_won() {
            let score = sitting::score(&self.sitting, self.hints);
            return writeln!(out, "{}\n{score}", self.news);
        }
        let legend = terminal::legend(game, true);
        let standing = sitting::standing(&self.sitting);
        writeln!(out, "{legend}\n{INSTRUCTIONS}\n{standing}\n{}", self.news)?;
        let letter = knight_letter(game, knight);
        write!(out, "{letter} on {}", shown.knights[knight])?;
        if offers.is_empty() {
            write!(out, " has no move, so type undo")?;
        }
        write!(out, "> ")?;
        out.flush()
    }
}
