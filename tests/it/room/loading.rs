//! Settings, packs in memory, saves, and reaching a room from another thread.

use super::*;
use crate::support::ROOT;
use moonrule::{ErrorKind, Prompt, RoomHandle};
use std::collections::BTreeSet;
use std::task::{Context, Poll, Wake, Waker};
use std::{pin::pin, sync::Arc, thread};

fn deal(pack: &Pack, seed: Option<u64>) -> Vec<&'static str> {
    let mut settings = Settings::default();
    (settings.players, settings.seed) = (Some(15), seed);
    let room = Room::new(pack, settings).unwrap();
    (1..=15).map(|seat| room.view(Some(seat), Lang::En).unwrap().seats[seat - 1].role.as_ref().unwrap().id).collect()
}

#[test]
fn the_seed_is_random_unless_it_is_given() {
    let pack = built_in("la-mafia");
    let different = |seed| (0..4).map(|_| deal(&pack, seed)).collect::<BTreeSet<_>>().len();
    assert_eq!((different(Some(7)), different(None) > 1), (1, true));
}

#[test]
fn settings_can_come_as_json_and_a_wrong_one_is_named() {
    let pack = built_in("la-mafia");
    let open = |json| Room::new(&pack, serde_json::from_str(json).unwrap());
    let room = open(r#"{"names": ["Zoe"], "options": {"night-seconds": "7"}, "bots": "blind"}"#).unwrap();
    let seats = room.view(None, Lang::En).unwrap().seats.len();
    assert_eq!((room.people(), seats, room.time_left()), (vec![1], 4, Some(Duration::from_secs(7))));
    assert_eq!(
        open(r#"{"roles": "mafia", "players": 5}"#).unwrap().role_list(Lang::Es).unwrap(),
        ["Mafia", "Civil ×4"]
    );
    assert!(serde_json::from_str::<Settings>(r#"{"player": 5}"#).is_err());
    for (json, cause) in [
        (r#"{"names": ["Zoe", "zoe"]}"#, "already a player called Zoe"),
        (r#"{"names": ["A", "B", "C", "D", "E"], "players": 4}"#, "5 names for 4 players"),
        (r#"{"players": 99}"#, "4-15"),
        (r#"{"mode": "standrd"}"#, "standard"),
        (r#"{"fixed_roles": ["polica"]}"#, "policia"),
        (r#"{"fixed_roles": ["mafia", "civil", "civil", "civil", "civil"]}"#, "5 roles for 4 players"),
        (r#"{"options": {"role.mafia.side": "civil"}}"#, "role.mafia.side"),
        (r#"{"bots": "clever"}"#, "unknown bot policy"),
    ] {
        let error = open(json).unwrap_err().to_string();
        assert!(error.contains(cause), "{json}: {error}");
    }
}

#[test]
fn a_pack_in_memory_reads_as_its_files_would_and_its_faults_have_places() {
    let saved_on_windows = "\u{feff}extends = 'la-mafia'\r\n[option.night-seconds]\r\ndefault = 9\r\n";
    let pack = Pack::from_files("ours", [("content/ours/pack.toml", saved_on_windows)]).unwrap();
    let mut room = room_of(&pack, &[], 5);
    assert_eq!(room.time_left(), Some(Duration::from_secs(9)));
    assert_eq!(phase(&Room::restore(&room.save().unwrap()).unwrap()), "night");

    let error = variant("la-mafia", "[role.médico]\n[phase.day]\n  secrte = true", "").unwrap_err();
    assert_eq!((error.kind(), error.places()[0].line), (ErrorKind::Pack, 2));
    let error = variant("la-mafia", "[phase.day]\n  secrte = true", "").unwrap_err();
    let [place] = error.places() else { panic!("{error}") };
    assert_eq!((&place.file[..], place.line, place.column), ("content/ours/pack.toml", 3, 3));
    assert!(place.problem.contains("`secret`"), "{}", place.problem);

    for path in ["pack.toml", "content/ours/a.rhai", "content/../a.toml", "/content/ours/a.toml", ""] {
        let error = Pack::from_files("ours", [(path, "")]).unwrap_err().to_string();
        assert!(error.starts_with(path) && error.contains("content/PACK/NAME.toml"), "{error}");
    }
    assert!(
        Pack::from_files("ours", [("content/ours/pack.toml", [0xff_u8])]).unwrap_err().to_string().contains("UTF-8")
    );
}

#[test]
fn whatever_the_first_release_saved_is_played_to_its_end() {
    for name in ["host", "party", "narrate", "solo", "repl"] {
        let text = std::fs::read_to_string(format!("{ROOT}/tests/fixtures/format-1/autosaves/{name}.save")).unwrap();
        let mut room = Room::restore(&text).unwrap();
        assert!(!room.people().is_empty() && !room.is_over(), "{name}");
        room.people().into_iter().for_each(|seat| room.set_bot(seat, true).unwrap());
        assert!((0..5_000).any(|_| room.tick(Duration::from_secs(1)).map(|()| room.is_over()).unwrap()), "{name}");
    }
    assert_eq!(Room::restore("{}").unwrap_err().kind(), ErrorKind::Input);
}

/// The least that an async runtime does. Like one with several threads, it takes only what is `Send`.
fn block_on<T>(task: impl Future<Output = T> + Send) -> T {
    struct Unpark(thread::Thread);
    impl Wake for Unpark {
        fn wake(self: Arc<Self>) {
            self.0.unpark();
        }
    }
    let (waker, mut task) = (Waker::from(Arc::new(Unpark(thread::current()))), pin!(task));
    loop {
        match task.as_mut().poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(result) => return result,
            Poll::Pending => thread::park(),
        }
    }
}

#[test]
fn a_handle_serves_tasks_on_several_threads() {
    let handle = RoomHandle::spawn(|| Ok(five_people())).wait().unwrap();
    thread::scope(|scope| {
        for seat in 1..=5 {
            let handle = &handle;
            let task = async move {
                let Prompt { ticket, .. } = handle.with(move |room| room.prompt(seat, Lang::En)).await?;
                handle.with(move |room| room.decide(seat, &ticket, &Decision::Ready)).await
            };
            scope.spawn(|| block_on(task).unwrap());
        }
    });
    assert_eq!(handle.with(|room| room.tick(Duration::ZERO).map(|()| phase(room))).wait().unwrap(), "day");

    assert!(RoomHandle::spawn(|| Room::restore("")).wait().unwrap_err().to_string().contains("truncated"));
    assert!(handle.with::<()>(|_| panic!("the caller's own fault")).wait().is_err());
    assert!(handle.with(|room| room.skip()).wait().unwrap_err().to_string().contains("not running"));
}
