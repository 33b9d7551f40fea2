//! As much HTTP as a page on this machine needs, with a thread for each connection.
//!
//! A browser opens several connections at once, and keeps them. A server with a pool of threads, such
//! as `tiny_http`, can queue one of those behind another, and the page then waits for ever.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

/// The most bytes that come before a request's body.
const LONGEST_HEAD: u64 = 64 << 10;

/// Listens on this machine alone, until it is dropped.
pub struct Listener {
    /// Where it listens.
    pub address: SocketAddr,
    is_closed: Arc<AtomicBool>,
}

/// A request, whose sender waits until it is answered.
pub struct Request {
    /// Such as `GET`.
    pub method: String,
    /// Its path and its query.
    pub url: String,
    headers: Vec<(String, String)>,
    /// What came after its headers.
    pub body: Vec<u8>,
    connection: TcpStream,
}

impl Listener {
    /// Gives `take` each request to a port, or with 0 to any that is free. One whose body is longer
    /// than `longest_body` allows for its URL is cut off unread.
    pub fn start(
        port: u16,
        longest_body: impl Fn(&str) -> u64 + Send + Sync + 'static,
        take: impl Fn(Request) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let listener = Self { address: socket.local_addr()?, is_closed: Arc::default() };
        let (is_closed, shared) = (listener.is_closed.clone(), Arc::new((longest_body, take)));
        thread::spawn(move || {
            let connections = socket.incoming().take_while(|_| !is_closed.load(Ordering::Relaxed));
            for connection in connections.flatten() {
                let shared = shared.clone();
                thread::spawn(move || {
                    let (mut reader, (longest_body, take)) = (BufReader::new(connection), &*shared);
                    while let Some(request) = Request::read(&mut reader, longest_body) {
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

impl Request {
    fn read(reader: &mut BufReader<TcpStream>, longest_body: &dyn Fn(&str) -> u64) -> Option<Self> {
        let (mut head, mut limited) = (Vec::new(), reader.take(LONGEST_HEAD));
        while !head.ends_with(b"\r\n\r\n") {
            limited.read_until(b'\n', &mut head).ok().filter(|&length| length > 0)?;
        }
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut parsed = httparse::Request::new(&mut headers);
        parsed.parse(&head).ok()?;
        let as_text = |header: &httparse::Header<'_>| {
            (header.name.to_owned(), String::from_utf8_lossy(header.value).into_owned())
        };
        let mut request = Self {
            method: parsed.method?.to_owned(),
            url: parsed.path?.to_owned(),
            headers: parsed.headers.iter().map(as_text).collect(),
            body: Vec::new(),
            connection: reader.get_ref().try_clone().ok()?,
        };
        let length = request.header("Content-Length").map_or(Ok(0), str::parse).ok();
        let length = length.filter(|&length| length <= longest_body(&request.url))?;
        reader.take(length).read_to_end(&mut request.body).ok()?;
        Some(request)
    }

    /// The value of a header.
    pub fn header(&self, name: &str) -> Option<&str> {
        let found = self.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// Answers it. The answer is never cached, taken for another type, or shown inside another page.
    pub fn respond(mut self, status: u16, media_type: &str, body: &[u8]) {
        let head = format!(
            "HTTP/1.1 {status} \r\nContent-Type: {media_type}\r\nContent-Length: {}\r\nCache-Control: no-store\r\n\
             X-Content-Type-Options: nosniff\r\nX-Frame-Options: DENY\r\n\r\n",
            body.len()
        );
        // A browser that has gone away needs no answer.
        _ = self.connection.set_nodelay(true);
        _ = self
            .connection
            .write_all(head.as_bytes())
            .and_then(|()| self.connection.write_all(body));
        if self.header("Connection").is_some_and(|wish| wish.eq_ignore_ascii_case("close")) {
            _ = self.connection.shutdown(Shutdown::Both);
        }
    }
}

/// Text that no other page could guess, for a server to require in each request.
pub fn new_secret() -> io::Result<String> {
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(secret)))
}
