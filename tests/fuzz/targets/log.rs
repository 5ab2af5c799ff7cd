//! Log files, as they come and with their checksums mended, so that changes reach the rules.

#![no_main]

use facedown_engine::astra::Astra;
use facedown_engine::legions::Legions;
use facedown_protocol::{Follower, Log, Secrets, Signatures, verify};

const HEADER_BYTES: usize = 14;

fn mend_checksums(file: &mut [u8]) -> Option<()> {
    let mut rest = file.get_mut(HEADER_BYTES..)?;
    loop {
        let length: [u8; 4] = *rest.first_chunk()?;
        let record = rest.split_off_mut(..u32::from_le_bytes(length) as usize + 12)?;
        let (framed, checksum) = record.split_last_chunk_mut::<4>()?;
        framed[4..8].copy_from_slice(&crc32fast::hash(&length).to_le_bytes());
        *checksum = crc32fast::hash(&framed[8..]).to_le_bytes();
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = (Secrets::from_bytes(data), Log::read(data));
    let mut file = data.to_vec();
    mend_checksums(&mut file);
    let _ = Follower::<Astra>::new(&file[..file.len().min(1024)]);
    if let Ok(log) = Log::read(&file) {
        verify::<Astra>(&[&log], Signatures::Newest);
        verify::<Legions>(&[&log], Signatures::Newest);
    }
});
