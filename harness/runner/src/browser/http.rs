//! As much HTTP as the workers need, with a thread for each connection.
//!
//! A worker keeps its connection waiting for a long time. `tiny_http` can queue a new connection
//! behind such a one, and both then wait for ever.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

/// The most bytes that come before a request's body.
const LONGEST_HEAD: u64 = 16 << 10;

/// Listens on this machine alone, until it is dropped.
pub(super) struct Listener {
    pub(super) address: SocketAddr,
    is_closed: Arc<AtomicBool>,
}

pub(super) struct Request {
    /// Its path after the root, without any query.
    pub(super) path: String,
    pub(super) body: Vec<u8>,
    pub(super) responder: Responder,
}

pub(super) struct Responder(TcpStream);

impl Listener {
    /// Gives `take` each request for a path that starts with `root`. Any other is cut off.
    pub(super) fn start(
        root: String,
        take: impl Fn(Request) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let listener = Self { address: socket.local_addr()?, is_closed: Arc::default() };
        let (is_closed, shared) = (listener.is_closed.clone(), Arc::new((root, take)));
        thread::spawn(move || {
            let connections = socket.incoming().take_while(|_| !is_closed.load(Ordering::Relaxed));
            for connection in connections.flatten() {
                let shared = shared.clone();
                thread::spawn(move || {
                    let (mut reader, (root, take)) = (BufReader::new(connection), &*shared);
                    while let Some(request) = next_request(&mut reader, root) {
                        take(request);
                    }
                });
            }
        });
        Ok(listener)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::Relaxed);
        // This wakes the thread that waits for connections.
        _ = TcpStream::connect(self.address);
    }
}

fn next_request(reader: &mut BufReader<TcpStream>, root: &str) -> Option<Request> {
    let (mut head, mut limited) = (Vec::new(), reader.take(LONGEST_HEAD));
    while !head.ends_with(b"\r\n\r\n") {
        limited.read_until(b'\n', &mut head).ok().filter(|&length| length > 0)?;
    }
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut parsed = httparse::Request::new(&mut headers);
    parsed.parse(&head).ok()?;
    let path = parsed.path?.strip_prefix(root)?.split('?').next()?.to_owned();
    let length = parsed.headers.iter().find(|own| own.name.eq_ignore_ascii_case("content-length"));
    let length = length.map_or(Some(0), |own| str::from_utf8(own.value).ok()?.parse().ok())?;
    let mut body = Vec::new();
    reader.take(length).read_to_end(&mut body).ok()?;
    Some(Request { path, body, responder: Responder(reader.get_ref().try_clone().ok()?) })
}

impl Responder {
    pub(super) fn send(mut self, media_type: &str, body: &[u8]) {
        let length = body.len();
        let head = format!(
            "HTTP/1.1 200 OK\r\nContent-Type: {media_type}\r\nContent-Length: {length}\r\n\r\n"
        );
        // A worker that has gone is noticed when its next message does not come.
        _ = self.0.set_nodelay(true);
        _ = self.0.write_all(head.as_bytes()).and_then(|()| self.0.write_all(body));
    }
}
