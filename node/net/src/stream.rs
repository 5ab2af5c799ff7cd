//! Reads and writes one stream for a link's driver, on any transport and any executor.

use facedown_core::link::seating::Purpose;
use futures::channel::{mpsc, oneshot};
use futures::future::{self, Either};
use futures::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, SinkExt, StreamExt};

use crate::link::{Input, StreamId};
use crate::wire::{self, Frame, Hello, Reply};

/// What the other side may send next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Expected {
    Reply,
    Frame,
    /// Any byte, like their leaving, ends the stream.
    Nothing,
}

/// Takes the driver's actions for one stream. Dropping it closes our half once all is written.
pub struct Writer {
    payloads: mpsc::UnboundedSender<Vec<u8>>,
    /// Nothing is read before this, so that a stranger cannot make the node hold a frame.
    expect: Option<oneshot::Sender<Expected>>,
    after_welcome: Expected,
}

/// The work on one stream, to be run as a task.
pub struct Carrier {
    payloads: mpsc::UnboundedReceiver<Vec<u8>>,
    expected: oneshot::Receiver<Expected>,
}

/// Where carriers report.
#[derive(Clone)]
pub struct Reports {
    /// Bounded, so that a node reads no faster than its match listens.
    pub read: mpsc::Sender<Input>,
    /// Unbounded, so that writing waits for nothing but the peer.
    pub written: mpsc::UnboundedSender<Input>,
}

/// For a stream that this node opens.
pub fn outgoing(hello: &Hello) -> (Writer, Carrier) {
    let (mut writer, carrier) = incoming(false);
    writer.write(hello.encode());
    let is_recall = matches!(hello, Hello::Visit(_, Purpose::Recall));
    writer.expect(if is_recall { Expected::Nothing } else { Expected::Reply });
    (writer, carrier)
}

/// For a visitor's stream, whose hello has been read. A spectator has nothing more to say.
pub fn incoming(is_spectator: bool) -> (Writer, Carrier) {
    let ((sender, payloads), (expect, expected)) = (mpsc::unbounded(), oneshot::channel());
    let after_welcome = if is_spectator { Expected::Nothing } else { Expected::Frame };
    (
        Writer { payloads: sender, expect: Some(expect), after_welcome },
        Carrier { payloads, expected },
    )
}

impl Writer {
    /// Queues an answer to the hello.
    pub fn reply(&mut self, reply: &Reply) {
        self.write(reply.encode());
        match reply {
            Reply::Wait => {}
            Reply::Welcome => self.expect(self.after_welcome),
            _ => self.expect(Expected::Nothing),
        }
    }

    /// Queues a frame.
    pub fn send(&self, frame: &Frame) {
        self.write(frame.encode());
    }

    fn write(&self, payload: Vec<u8>) {
        // A stream that has ended says so through its inputs.
        let _ = self.payloads.unbounded_send(payload);
    }

    fn expect(&mut self, expected: Expected) {
        let _ = self.expect.take().map(|expect| expect.send(expected));
    }
}

impl Carrier {
    /// Runs until nothing more can be read. `stream` is `None` if it could not be opened.
    pub async fn run(
        self,
        id: StreamId,
        stream: Option<impl AsyncRead + AsyncWrite>,
        Reports { read: mut inputs, written }: Reports,
    ) {
        if let Some((reader, writer)) = stream.map(AsyncReadExt::split) {
            let reading = std::pin::pin!(read(id, reader, self.expected, inputs.clone()));
            let writing = std::pin::pin!(write(id, writer, self.payloads, written));
            // What the peer sent before it stopped reading is still wanted.
            if let Either::Left(((), reading)) = future::select(writing, reading).await {
                reading.await;
            }
        }
        let _ = inputs.send(Input::Ended(id)).await;
    }
}

async fn write(
    id: StreamId,
    mut stream: impl AsyncWrite + Unpin,
    mut payloads: mpsc::UnboundedReceiver<Vec<u8>>,
    written: mpsc::UnboundedSender<Input>,
) {
    while let Some(payload) = payloads.next().await
        && wire::write(&mut stream, &payload).await.is_ok()
        && written.unbounded_send(Input::Written(id)).is_ok()
    {}
    let _ = stream.close().await;
}

async fn read(
    id: StreamId,
    mut stream: impl AsyncRead + Unpin,
    expected: oneshot::Receiver<Expected>,
    mut inputs: mpsc::Sender<Input>,
) -> Option<()> {
    let mut expected = expected.await.ok()?;
    loop {
        let input = match expected {
            Expected::Reply => {
                let reply = wire::read(&mut stream, wire::MAX_REPLY, Reply::decode).await.ok()?;
                expected = match reply {
                    Reply::Wait => Expected::Reply,
                    Reply::Welcome => Expected::Frame,
                    _ => Expected::Nothing,
                };
                Input::Reply(id, reply)
            }
            Expected::Frame => Input::Frame(
                id,
                wire::read(&mut stream, wire::MAX_FRAME, Frame::decode).await.ok()?,
            ),
            Expected::Nothing => return stream.read(&mut [0]).await.ok().map(drop),
        };
        inputs.send(input).await.ok()?;
    }
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;
    use futures::io::Cursor;

    use super::*;
    use crate::link::Actions;

    /// What the driver hears if the other side welcomes this hello and sends a frame.
    fn heard_after(purpose: Purpose) -> Vec<Input> {
        let (hello, mut bytes) = (Hello::Visit([0; 8], purpose), Vec::new());
        // The cursor reads on from where the hello was written.
        for payload in [hello.encode(), Reply::Welcome.encode(), Frame::Message(vec![7]).encode()] {
            block_on(wire::write(&mut bytes, &payload)).unwrap();
        }
        let ((read, heard), (written, _kept)) = (mpsc::channel(8), mpsc::unbounded());
        let ((_writer, carrier), id) = (outgoing(&hello), Actions::default().new_stream());
        block_on(carrier.run(id, Some(Cursor::new(bytes)), Reports { read, written }));
        block_on(heard.collect())
    }

    #[test]
    fn frames_are_read_after_a_welcome_but_never_after_a_recall() {
        let played = heard_after(Purpose::Play([0; 16]));
        assert!(matches!(played[..], [Input::Reply(..), Input::Frame(..), Input::Ended(_)]));
        assert!(matches!(heard_after(Purpose::Recall)[..], [Input::Ended(_)]));
    }
}
