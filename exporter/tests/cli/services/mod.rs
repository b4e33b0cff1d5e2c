//! Tests against real servers. They fail, and never skip, where those are missing: run them with scripts/test.

mod postgres;
mod prometheus;

fn free_port() -> u16 {
    std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}
