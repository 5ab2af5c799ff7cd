//! The "Values" table.

pub fn int(value: u32) -> Vec<u8> {
    match value {
        0..251 => vec![value as u8],
        251..65_536 => [&[0xFB], &value.to_le_bytes()[..2]].concat(),
        _ => [&[0xFC], &value.to_le_bytes()[..]].concat(),
    }
}

pub fn list<T>(items: &[T], encode: impl Fn(&T) -> Vec<u8>) -> Vec<u8> {
    int(items.len() as u32).into_iter().chain(items.iter().flat_map(encode)).collect()
}

pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn take(&mut self, count: usize) -> &'a [u8] {
        self.0.split_off(..count).unwrap()
    }

    pub fn array<const N: usize>(&mut self) -> [u8; N] {
        self.take(N).try_into().unwrap()
    }

    pub fn byte(&mut self) -> u8 {
        self.take(1)[0]
    }

    pub fn int(&mut self) -> u32 {
        match self.byte() {
            0xFB => u16::from_le_bytes(self.array()).into(),
            0xFC => u32::from_le_bytes(self.array()),
            small => small.into(),
        }
    }

    pub fn bytes(&mut self) -> Vec<u8> {
        let length = self.int();
        self.take(length as usize).to_vec()
    }

    pub fn list<T>(&mut self, read: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..self.int()).map(|_| read(self)).collect()
    }
}
