//! A room on a thread of its own, for programs whose tasks move between threads.

use super::Room;
use pack::{Error, Result, limits, msg};
use std::{fmt, pin::Pin, sync::mpsc, thread};

type Job = Box<dyn FnOnce(&mut Room) + Send>;

/// A way to reach a [`Room`] from any thread or async task. It needs no particular runtime.
///
/// The room lives on a thread of its own, with a stack that is safe for strangers' packs. Calls run there one at a time,
/// in the order that they were made. The thread ends when the last clone of the handle is dropped.
///
/// ```
/// use moonrule::{Lang, Pack, Room, RoomHandle, Settings};
///
/// async fn greet() -> Result<String, moonrule::Error> {
///     let settings = Settings::for_people(["Ana", "Beto"]);
///     let handle = RoomHandle::spawn(|| Room::new(&Pack::built_in("la-mafia")?, settings)).await?;
///     let prompt = handle.with(|room| room.prompt(1, Lang::Es)).await?;
///     Ok(prompt.view.phase.name)
/// }
/// ```
#[derive(Clone, Debug)]
pub struct RoomHandle(mpsc::Sender<Job>);

/// The result of a call through a [`RoomHandle`]: `.await` it, or [`wait`](Pending::wait) for it.
/// The call is made even if this is dropped.
#[must_use = "the call may have failed"]
pub struct Pending<T>(oneshot::Receiver<Result<T>>);

impl RoomHandle {
    /// Starts a thread, and makes or restores the room there.
    pub fn spawn(open: impl FnOnce() -> Result<Room> + Send + 'static) -> Pending<RoomHandle> {
        let ((opened, pending), (jobs, inbox)) = (oneshot::channel(), mpsc::channel::<Job>());
        let run = move || match open() {
            Ok(mut room) => {
                drop(opened.send(Ok(RoomHandle(jobs))));
                inbox.into_iter().for_each(|job| job(&mut room));
            }
            Err(error) => drop(opened.send(Err(error))),
        };
        // If no thread can be started, `run` is dropped with its end of the channel, and the caller is told.
        let _ = thread::Builder::new().name("moonrule room".into()).stack_size(limits::STACK_BYTES).spawn(run);
        Pending(pending)
    }

    /// Does something with the room, on its thread.
    pub fn with<T: Send + 'static>(&self, work: impl FnOnce(&mut Room) -> Result<T> + Send + 'static) -> Pending<T> {
        let (done, pending) = oneshot::channel();
        let _ = self.0.send(Box::new(move |room| drop(done.send(work(room)))));
        Pending(pending)
    }
}

impl<T> Pending<T> {
    /// Blocks until the result is there. Async code should `.await` it instead.
    pub fn wait(self) -> Result<T> {
        self.0.recv().map_err(stopped)?
    }
}

impl<T: Send + 'static> IntoFuture for Pending<T> {
    type Output = Result<T>;
    type IntoFuture = Pin<Box<dyn Future<Output = Result<T>> + Send>>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async { self.0.await.map_err(stopped)? })
    }
}

impl<T> fmt::Debug for Pending<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Pending")
    }
}

fn stopped(_: oneshot::RecvError) -> Error {
    Error::input(msg!(
        "the room's thread is not running: it could not start, or a call on it panicked.",
        "el hilo de la sala no está en marcha: no pudo arrancar o una llamada falló en él."
    ))
}
