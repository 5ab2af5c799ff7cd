//! The fields that invites and streams have in common. `docs/wire.md` gives their bytes.

use facedown_engine::is_unsafe_character;
use multiaddr::Multiaddr;

use super::address::MAX_ADDRESSES;

/// The most bytes in a name or a table's description.
const MAX_LABEL: usize = 200;

/// A count, then each address.
pub fn address_bytes(addresses: &[Multiaddr]) -> Vec<u8> {
    let mut bytes = vec![addresses.len() as u8];
    for address in addresses {
        bytes.push(address.len() as u8);
        bytes.extend(address.as_ref());
    }
    bytes
}

/// A length, then as much of the text as fits.
pub fn label_bytes(label: &str) -> Vec<u8> {
    let label = &label[..label.floor_char_boundary(MAX_LABEL)];
    [&[label.len() as u8], label.as_bytes()].concat()
}

/// Takes fields off the front of some bytes.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub fn addresses(&mut self) -> Option<Vec<Multiaddr>> {
        self.list(MAX_ADDRESSES, |reader| reader.counted()?.to_vec().try_into().ok())
    }

    /// The value, if no byte is left over.
    pub fn end<T>(&self, value: T) -> Option<T> {
        self.0.is_empty().then_some(value)
    }

    fn counted(&mut self) -> Option<&'a [u8]> {
        let length = usize::from(self.byte()?);
        self.0.split_off(..length)
    }

    /// Text without the characters that move a cursor or turn a line round.
    pub fn label(&mut self) -> Option<String> {
        let text = str::from_utf8(self.counted()?).ok().filter(|text| text.len() <= MAX_LABEL)?;
        Some(text.replace(is_unsafe_character, ""))
    }

    /// A count of at most `limit`, then that many items.
    pub fn list<T>(
        &mut self,
        limit: usize,
        item: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let count = Some(usize::from(self.byte()?)).filter(|count| *count <= limit)?;
        (0..count).map(|_| item(self)).collect()
    }
}
