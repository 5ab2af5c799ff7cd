//! The bytes on a stream.

use libp2p::Multiaddr;

pub(super) fn put_addresses(out: &mut Vec<u8>, addresses: &[Multiaddr]) {
    out.push(addresses.len() as u8);
    for address in addresses {
        out.push(address.len() as u8);
        out.extend(address.as_ref());
    }
}

/// Takes fields off the front of some bytes.
pub(super) struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub fn addresses(&mut self) -> Option<Vec<Multiaddr>> {
        (0..self.byte()?)
            .map(|_| {
                let length = usize::from(self.byte()?);
                self.0.split_off(..length)?.to_vec().try_into().ok()
            })
            .collect()
    }
}
