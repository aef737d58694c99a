//! Reads the settings of a tour experiment, and builds its plan.

use super::keys::{KEYS, REPORT_KEYS};
use super::sweep::{PreparedBoard, Sweep};
use super::{
    Orders, PlayedBoard, Programs, Protocol, Starts, TourPlan, figures, heuristics, only_on,
    published,
};
use crate::board::{Board, MoveGraph, MoveOrder, Piece, Square};
use crate::input::diagnostic::{self, Diagnostic};
use crate::input::report::ReportSettings;
use crate::input::setting::{self, Setting, Settings};
use crate::kinds::boards;
use crate::lab::{self, Definition};
use crate::tour::construct::Reasonable;
use crate::tour::{DEFAULT_CUTOFF, Engine, MAX_CUTOFF, Search, Setup};

const MAX_PIECES: usize = 100;

const ENGINES: [(&str, Engine); 2] = [("fast", Engine::Fast), ("reference", Engine::Reference)];

/// `move_order = "all"` is allowed for a piece with at most this many moves.
const MAX_MOVES_FOR_ALL_ORDERS: usize = 8;

/// The values of settings that a file leaves out. Each kind of experiment has its own defaults.
pub struct Defaults {
    pub search: Search,
    pub starts: Starts,
    pub symmetry: bool,
    /// The keys that `[report]` allows beyond those of every kind.
    pub report_keys: &'static [&'static str],
}

/// Validates a tour experiment.
pub fn read(settings: &Settings, definition: &mut Definition) -> Result<TourPlan, Diagnostic> {
    settings.allow_only(&KEYS)?;
    let defaults = Defaults {
        search: Search::Backtrack {
            cutoff: DEFAULT_CUTOFF,
        },
        starts: Starts::All,
        symmetry: true,
        report_keys: &REPORT_KEYS,
    };
    read_with(settings, definition, defaults)
}

/// Validates the `settings` that a tour experiment has, and ignores any others.
pub fn read_with(
    settings: &Settings,
    definition: &mut Definition,
    defaults: Defaults,
) -> Result<TourPlan, Diagnostic> {
    let report = ReportSettings::read(settings, &KEYS, defaults.report_keys, |path| {
        definition.read_file(path)
    })?;
    let mut list = heuristics::read(settings, definition)?;
    let boards = boards::read(settings.require("boards", "\"5..10\"")?, definition)?;
    let (boards, board_places): (Vec<_>, Vec<_>) = boards.into_iter().unzip();
    let pieces = settings
        .read("piece", read_pieces)?
        .unwrap_or_else(|| vec![Piece::knight()]);
    lab::check_series_count(
        pieces.len() * boards.len() * list.heuristics.len(),
        "piece, board and heuristic",
    )?;

    let orders = read_orders_of_pieces(settings, &pieces)?;
    let trials = settings.read("trials", |trials| {
        trials.count("`trials`", 1..=lab::MAX_TRIALS)
    })?;
    let seed = settings.read("seed", |seed| seed.count("the seed", 0..=u64::MAX))?;
    let engine = settings.read("engine", |engine| engine.choice("engine", &ENGINES))?;
    let search = read_search(settings, defaults.search)?;
    list.reject_unfit(|heuristic| {
        for board in &boards {
            heuristic.check(&MoveGraph::new(board.clone(), pieces[0].clone()), search)?;
        }
        Ok(())
    })?;
    let starts = settings.read("starts", |starts| read_starts(starts, &boards))?;
    if starts.is_none() && defaults.starts == Starts::Corner {
        let help =
            "runs start in the corner unless `starts` says otherwise, as in `starts = \"random\"`";
        for (board, place) in boards.iter().zip(&board_places) {
            board
                .square(1, 1)
                .map_err(|why| place.blame(why.help(help)))?;
        }
    }
    let symmetry = settings.read("symmetry", Setting::flag)?;
    let mut protocol = Protocol {
        search,
        closed: settings.read("closed", Setting::flag)?.unwrap_or(false),
        starts: starts.unwrap_or(defaults.starts),
        orders,
        trials: trials.unwrap_or(1) as u32,
        seed: seed.unwrap_or(1),
        symmetry: symmetry.unwrap_or(defaults.symmetry),
        heuristics: list.heuristics,
        variants: list.variants,
        programs: Vec::new(),
        boards: PlayedBoard::all(&boards, &pieces),
        pieces,
        left_out: Default::default(),
    };
    if let Some(setting) = settings.get("only_on") {
        protocol.left_out = only_on::read(setting, &protocol, &list.known_names, definition)?;
    }
    let programs = Programs::read(definition, &mut protocol)?;
    let sweeps = plan_sweeps(&protocol, &board_places, &list.places)?;
    Ok(TourPlan {
        report,
        published: published::read(settings, &protocol, &list.known_names)?,
        baseline: read_baseline(settings, &protocol)?,
        figures: figures::read(settings, &protocol, definition)?,
        has_hand_ins: !list.handed_in.is_empty(),
        rejected: list.rejected,
        unused: list.unused,
        engine: engine.unwrap_or_default(),
        timings: programs.timings(&protocol).into(),
        series: programs.series(&protocol, &sweeps),
        programs,
        sweeps,
        protocol,
    })
}

/// Makes a sweep for each heuristic on each board. An error points at one of the places, which are
/// the items of the file that name the boards and the heuristics.
fn plan_sweeps(
    protocol: &Protocol,
    board_places: &[Setting],
    heuristic_places: &[Setting],
) -> Result<Vec<Sweep>, Diagnostic> {
    check_total_area(protocol)?;
    let mut sweeps = Vec::new();
    let mut runs = 0u64;
    let mut order_lists = Default::default();
    let boards = protocol.boards.iter().zip(board_places.iter().cycle());
    for (board_index, (board, place)) in boards.enumerate() {
        Setup::check_size(board).map_err(|diagnostic| place.blame(diagnostic))?;
        let prepared = PreparedBoard::new(board_index, protocol);
        for heuristic_index in 0..protocol.heuristics.len() {
            let place = heuristic_places.get(heuristic_index).unwrap_or(place);
            let sweep = Sweep::new(&prepared, heuristic_index, protocol, &mut order_lists)
                .map_err(|diagnostic| place.blame(diagnostic))?;
            runs = runs.saturating_add(sweep.run_count());
            lab::check_run_count(runs)?;
            sweeps.push(sweep);
        }
    }
    Ok(sweeps)
}

fn read_pieces(setting: Setting) -> Result<Vec<Piece>, Diagnostic> {
    let mut pieces = Vec::new();
    for item in setting.list()? {
        let piece = item.parse(str::parse)?;
        if !pieces.contains(&piece) {
            pieces.push(piece);
        }
        if pieces.len() > MAX_PIECES {
            let message = format!("this exceeds the limit of {MAX_PIECES} pieces");
            return Err(item.blame(Diagnostic::new(message)));
        }
    }
    Ok(pieces)
}

/// Refuses boards that are too large to plan. For a shape, or for a piece other than the knight,
/// planning tests every square and keeps the result.
fn check_total_area(protocol: &Protocol) -> Result<(), Diagnostic> {
    const MAX_SQUARES: usize = 400_000_000;
    let mut squares = 0;
    for board in &protocol.boards {
        if !Reasonable::is_exact(&board.graph()) {
            squares += board.area();
        }
    }
    if squares > MAX_SQUARES {
        return Err(Diagnostic::new(format!(
            "the boards have {squares} squares in all, and the limit for shapes and other \
             pieces is {MAX_SQUARES}"
        )));
    }
    Ok(())
}

fn read_baseline(settings: &Settings, protocol: &Protocol) -> Result<Option<usize>, Diagnostic> {
    let Some(report) = settings.read("report", Setting::table)? else {
        return Ok(None);
    };
    report.read("baseline", |baseline| {
        baseline.parse(|name| heuristics::require("baseline", name, &protocol.names()))
    })
}

/// Whether `setting` is the text `word`, in any letter case.
fn says(setting: Setting, word: &str) -> bool {
    setting
        .text()
        .is_ok_and(|text| diagnostic::fold_name(text) == word)
}

fn read_search(settings: &Settings, default: Search) -> Result<Search, Diagnostic> {
    let cutoff = settings.read("cutoff", |cutoff| {
        if says(cutoff, "none") {
            return Ok(MAX_CUTOFF);
        }
        cutoff.count("the cutoff", 1..=MAX_CUTOFF)
    })?;
    let backtrack = Search::Backtrack {
        cutoff: cutoff.unwrap_or(DEFAULT_CUTOFF),
    };
    let searches = [("backtrack", backtrack), ("greedy", Search::Greedy)];
    let search = settings.read("search", |search| search.choice("search", &searches))?;
    Ok(match search.unwrap_or(default) {
        Search::Greedy => Search::Greedy,
        Search::Backtrack { .. } => backtrack,
    })
}

fn read_orders_of_pieces(settings: &Settings, pieces: &[Piece]) -> Result<Orders, Diagnostic> {
    let mut orders = Orders::Clockwise;
    if let Some(setting) = settings.get("move_order") {
        // Listed orders must fit every piece, and then they are the same for all pieces.
        for piece in pieces {
            orders = read_orders(setting, piece)?;
        }
    }
    Ok(orders)
}

fn read_orders(setting: Setting, piece: &Piece) -> Result<Orders, Diagnostic> {
    let items = setting.list()?;
    if items.iter().any(|&item| says(item, "all")) {
        let moves = piece.moves().len();
        if moves > MAX_MOVES_FOR_ALL_ORDERS {
            return Err(setting.blame(Diagnostic::new(format!(
                "a piece with {moves} moves has too many move orders to try them all; the limit \
                 is {MAX_MOVES_FOR_ALL_ORDERS} moves"
            ))));
        }
        return Ok(Orders::All);
    }
    // `[1, 4, 8, 5, 2, 3, 7, 6]` and `[[2, 1], [1, 2], ...]` are one order each, and
    // `[14852376, 12345678]` is two.
    if items.iter().all(|&item| move_text(item).is_some()) {
        return Ok(Orders::Listed(vec![read_order(setting, piece)?]));
    }
    let mut orders = Vec::new();
    for item in items {
        orders.push(read_order(item, piece)?);
    }
    Ok(Orders::Listed(setting::distinct(orders)))
}

fn read_order(order: Setting, piece: &Piece) -> Result<MoveOrder, Diagnostic> {
    let mut moves = Vec::new();
    for item in order.list()? {
        moves.push(match move_text(item) {
            Some(text) => text,
            None => item.text()?.to_owned(),
        });
    }
    MoveOrder::parse(&moves.join(" "), piece).map_err(|diagnostic| order.blame(diagnostic))
}

/// The text of `item`, if it is a single move: a number, or a step of (row, col).
fn move_text(item: Setting) -> Option<String> {
    if let [down, right] = item.list().ok()?[..] {
        return Some(format!("({},{})", down.text().ok()?, right.text().ok()?));
    }
    let text = item.text().ok()?;
    (text.len() <= 2 || text.matches('(').count() == 1).then(|| text.to_owned())
}

/// Reads a word such as `"corner"`, one square such as `[1, 2]`, or a list of squares.
fn read_starts(setting: Setting, boards: &[Board]) -> Result<Starts, Diagnostic> {
    let words = [
        ("all", Starts::All),
        ("corner", Starts::Corner),
        ("random", Starts::Random),
    ];
    let items = match setting.list()?[..] {
        [word] if consists_of(word, |c| !c.is_ascii_digit()) => {
            let starts = word.choice("kind of start", &words)?;
            if starts == Starts::Corner {
                for board in boards {
                    board.square(1, 1).map_err(|why| setting.blame(why))?;
                }
            }
            return Ok(starts);
        }
        [row, _] if consists_of(row, |c| c.is_ascii_digit() || c == '-') => vec![setting],
        _ => setting.list()?,
    };
    let mut squares = Vec::new();
    for item in items {
        squares.push(read_square(item, boards)?);
    }
    Ok(Starts::Listed(setting::distinct(squares)))
}

/// Whether `item` is a text whose characters are all allowed.
fn consists_of(item: Setting, is_allowed: fn(char) -> bool) -> bool {
    item.text()
        .is_ok_and(|text| text.trim().chars().all(is_allowed))
}

/// Reads a square, which must be the same on all `boards`. `a1` is not, if their heights differ.
fn read_square(item: Setting, boards: &[Board]) -> Result<Square, Diagnostic> {
    let mut squares = Vec::new();
    for board in boards {
        squares.push(board.read_square(item)?);
    }
    if let [square] = setting::distinct(squares)[..] {
        return Ok(square);
    }
    let message = format!("`{}` lies in different rows on these boards", item.text()?);
    let help = "chess notation counts rows from the bottom; write the square as [row, col]";
    Err(item.blame(Diagnostic::new(message).help(help)))
}
