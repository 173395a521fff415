//! Every limit of the engine. `docs/limits.md` lists them for users.

use std::time::Duration;

/// Bytes in a pack file.
pub const PACK_FILE_BYTES: u64 = 1 << 20;
/// Bytes in a scenario or a saved game.
pub const GAME_FILE_BYTES: u64 = 64 << 20;
/// Bytes in all the files of one pack.
pub(crate) const PACK_BYTES: u64 = 8 << 20;
/// Files in one pack.
pub const PACK_FILES: usize = 5_000;
/// Packs in a chain of `extends`.
pub const PACK_DEPTH: usize = 16;
/// Lines of Rhai in a pack and those that it extends. Rhai counts lines in 16 bits.
pub const SCRIPT_LINES: usize = 65_000;
/// Languages in one pack's `languages`.
pub const LANGUAGES: usize = 32;
/// Errors, and warnings, reported for one pack.
pub const FAULTS: usize = 200;
/// Bytes in a line of the play language.
pub const LINE_BYTES: usize = 20_000;
/// Characters that a `text` argument may take. In any script, and with its speaker's name, that fits in a line.
pub(crate) const TEXT_CHARS: usize = LINE_BYTES / 8;
/// Characters in a player's name.
pub const NAME_CHARS: usize = 40;
/// Seats at a table.
pub const SEATS: usize = 250;
/// Modifiers and modified roles, such as `cop+one-shot`, that one game is loaded with.
pub(crate) const MODIFIED_ROLES: usize = 500;
/// Role lists that one table may be drawn from. Those that roles make by changing the deal are listed up to as many.
pub const LISTS: usize = 200;
/// The distance between the bounds of a `number` argument.
pub(crate) const NUMBER_SPAN: u64 = 1_000;
/// Script operations in one move.
pub const OPERATIONS: i64 = 3_000_000;
/// Processor time in one move. It stops a script whose operations are few and slow, such as sorts of a long array.
pub const MOVE_TIME: Duration = Duration::from_millis(1_500);
/// As `MOVE_TIME`, for a move that was accepted once and is being replayed, perhaps on a slower machine.
pub const REPLAYED_MOVE_TIME: Duration = Duration::from_secs(60);
/// Bytes of memory that scripts may allocate in one move.
pub const MOVE_MEMORY: isize = 128 << 20;
/// Bytes that scripts may write into one game, whose log keeps them all.
pub const GAME_MEMORY: usize = 768 << 20;
/// Levels of script functions calling each other.
pub const CALL_DEPTH: usize = 64;
/// Brackets and blocks inside each other in a script, and lists inside each other in a stored value.
pub const NESTING: usize = 64;
/// Items in a script's array or map, nested ones included.
pub const COLLECTION_ITEMS: usize = 5_000;
/// Bytes in a script's string, or in all the strings of one array or map. Rhai adds those up.
pub const STRING_BYTES: usize = 1_000_000;
/// Bytes in a string that is stored in the state or in an event.
pub const STORED_STRING_BYTES: usize = 50_000;
/// Distinct field and reaction names that scripts build at run time in one move.
pub const MADE_UP_NAMES: usize = 10_000;
/// Reactions in one move.
pub const REACTIONS: usize = 10_000;
/// Phases that pass in one move, and phases that one `until` closes.
pub const PHASES: usize = 5_000;
/// Acts and effects pending at once.
pub const RECORDS: usize = 20_000;
/// Events in one move.
pub const EVENTS: usize = 50_000;
/// Roles that the dealer tries for one deal.
pub const DEAL_TRIES: usize = 200_000;
/// The stack that a thread needs to run any script safely. Only the part in use takes memory.
///
/// A script can chain closures as far as its operations go, and dropping the chain recurses.
pub const STACK_BYTES: usize = 256 << 20;
/// Games in one simulation.
pub const GAMES: u64 = 1_000_000_000;
/// Threads in one simulation.
pub const JOBS: u64 = 256;
/// The highest `--max-rounds`.
pub const ROUNDS: u64 = 1_000_000_000;
/// Deals in a row that a pack may refuse in one simulated game.
pub const REDEALS: u64 = 1_000;
/// The largest absolute value of a metric in one game.
pub const METRIC: i64 = 1_000_000_000_000;
/// Lists that `balance` reports.
pub const FINALISTS: u64 = 100;
/// Games that `--keep` saves without `--first`.
pub const KEPT_GAMES: usize = 1_000;
/// One player's latest reports, and latest results, that the odds weigh.
pub const REPORTS: usize = 40;
