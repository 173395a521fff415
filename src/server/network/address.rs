//! Where the server listens, and the address that people are given.

use crate::Invite;
use pack::{Error, Result, msg};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, ToSocketAddrs};

const PORT: u16 = 7770;

/// Listens where the flags say, else where a resumed game was, else on loopback.
pub fn bind(listen: Option<&str>, lan: bool, before: Option<SocketAddr>) -> Result<(TcpListener, SocketAddr)> {
    let port = before.map_or(PORT, |before| before.port());
    let mut address = match (listen, before) {
        (Some(typed), _) => parse(typed, port)?,
        _ if lan => (Ipv4Addr::UNSPECIFIED, port).into(),
        (None, Some(before)) => before,
        (None, None) => (Ipv4Addr::LOCALHOST, port).into(),
    };
    let mut bound = TcpListener::bind(address);
    if bound.is_err() && listen.is_none() && before.is_none() {
        address.set_port(0);
        bound = TcpListener::bind(address);
    }
    bound.and_then(|listener| listener.local_addr().map(|address| (listener, address))).map_err(|cause| {
        Error::input(msg!(
            "cannot listen on {address}: {cause}. Pick another address with --listen.",
            "no se puede escuchar en {address}: {cause}. Elige otra dirección con --listen."
        ))
    })
}

fn parse(typed: &str, port: u16) -> Result<SocketAddr> {
    let bare = typed.parse::<IpAddr>().map(|ip| SocketAddr::new(ip, port));
    let only_port = || typed.parse::<u16>().ok().map(|port| (Ipv4Addr::LOCALHOST, port).into());
    bare.ok().or_else(only_port).or_else(|| typed.to_socket_addrs().ok()?.min()).ok_or_else(|| {
        Error::input(msg!(
            "--listen takes an address such as 127.0.0.1:{PORT}, not `{typed}`.",
            "--listen lleva una dirección como 127.0.0.1:{PORT}, no `{typed}`."
        ))
    })
}

impl Invite {
    /// The addresses of a server that listens here, the likeliest to reach it first. There is always one.
    pub fn all(listening: SocketAddr) -> Vec<Invite> {
        let mut ips = vec![listening.ip()];
        if listening.ip().is_unspecified() {
            let cards = if_addrs::get_if_addrs().unwrap_or_default();
            ips = by_likelihood(cards.iter().map(if_addrs::Interface::ip));
        }
        let url = |ip| format!("http://{}/", SocketAddr::new(ip, listening.port()));
        ips.into_iter().map(|ip| Invite::to(url(ip), ip.is_loopback())).collect()
    }
}

/// Home networks come before those that containers and tunnels tend to use.
fn by_likelihood(ips: impl Iterator<Item = IpAddr>) -> Vec<IpAddr> {
    let mut found: Vec<Ipv4Addr> = ips.filter_map(|ip| if let IpAddr::V4(ip) = ip { Some(ip) } else { None }).collect();
    found.retain(|ip| !ip.is_loopback() && !ip.is_link_local());
    found.sort_by_key(|ip| (!ip.is_private(), [192, 10, 172].iter().position(|first| *first == ip.octets()[0])));
    if found.is_empty() {
        found.push(Ipv4Addr::LOCALHOST);
    }
    found.into_iter().map(IpAddr::V4).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_home_network_is_offered_first_and_loopback_only_alone() {
        let order = |ips: &[&str]| pack::join(by_likelihood(ips.iter().map(|ip| ip.parse().unwrap())));
        assert_eq!(order(&["127.0.0.1", "172.17.0.1", "::1", "192.168.1.20"]), "192.168.1.20, 172.17.0.1");
        assert_eq!(order(&["::1"]), "127.0.0.1");
    }
}
