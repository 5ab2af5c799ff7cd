//! The player's own card pictures, from zips as systems make them and as nobody should.

use std::io::{Cursor, Write};

use facedown_tests::{PageServer, Reply, text};
use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// As much of a PNG as the node reads.
fn png(side: u32) -> Vec<u8> {
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", &side.to_be_bytes()[..], &side.to_be_bytes(), &[8; 9]]
        .concat()
}

/// The writer takes only UTF-8, so each name is put in afterwards, with no flag for its encoding.
fn zip(files: &[(&[u8], Vec<u8>)]) -> Vec<u8> {
    let stand_in = |place: usize| format!("{place:@>length$}", length = files[place].0.len());
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (place, (_, content)) in files.iter().enumerate() {
        let packed = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        writer.start_file(stand_in(place), packed).unwrap();
        writer.write_all(content).unwrap();
    }
    let mut bytes = writer.finish().unwrap().into_inner();
    for (place, (name, _)) in files.iter().enumerate() {
        let stand_in = stand_in(place).into_bytes();
        while let Some(at) = bytes.windows(name.len()).position(|part| part == stand_in) {
            bytes[at..at + name.len()].copy_from_slice(name);
        }
    }
    bytes
}

fn add(table: &PageServer, set: &str, name: &str, bytes: &[u8]) -> Reply {
    table.send("POST", &format!("api/sets/{set}/pictures?name={name}"), bytes)
}

/// For each file, its card or why it has none.
fn fates(report: Reply) -> Vec<String> {
    let fate = |outcome: &Value| text(outcome.get("card").unwrap_or(&outcome["why"]));
    report.json().as_array().unwrap().iter().map(fate).collect()
}

#[test]
fn zips_from_windows_and_macos_give_their_pictures_and_no_clutter() {
    let table = PageServer::start();
    let source = text(&table.user.run("cards --source").last()["source"]);
    let renamed = [
        ("Ragetusk", "Zoë"),
        ("Smokescreen", "Дым"),
        ("Minefield", "Épée"),
        ("Last Stand", "表示"),
    ];
    let source = renamed.iter().fold(source, |source, (old, new)| source.replace(old, new));
    let set = text(&table.send("POST", "api/sets?game=astra", source).json());
    let files: [(&[u8], Option<&str>); 14] = [
        (b"__MACOSX/art/._Enrage.png", None),
        (b"art/._Brand.png", None),
        (b"art/.DS_Store", None),
        (b"art\\Thumbs.db", None),
        (b"art\\solara\\", None),
        (b"art\\solara\\KOBOLD_runt.PNG", Some("Kobold Runt")),
        (b"../../imp-13.jpg.png", Some("Noxhaven Enforcer")),
        (b"IMP121 - Enrage.png", Some("Enrage")),
        (b"calico.png", Some("Calico, the Blood Witch")),
        ("Drifter’s Necklace.png".as_bytes(), Some("Drifter's Necklace")),
        ("art/Zoe\u{308}.png".as_bytes(), Some("Zoë")),
        (b"\x90p\x82e.png", Some("Épée")),
        (b"\x84\xeb\xac.png", Some("Дым")),
        (b"\x95\x5c\x8e\xa6.png", Some("表示")),
    ];
    let report = add(&table, &set, "art.zip", &zip(&files.map(|(name, _)| (name, png(5)))));
    assert_eq!(fates(report), files.iter().filter_map(|file| file.1).collect::<Vec<_>>());

    let released = table.get("sets/astra/pictures");
    assert_eq!(released.as_object().unwrap().len(), 5);
    let picture = table.send("GET", &format!("api/pictures/{}", text(&released["Enrage"])), "");
    assert_eq!(picture.header("content-type"), Some("application/octet-stream"));
    assert_eq!(picture.bytes, png(5));
}

#[test]
fn what_is_no_picture_or_too_large_is_left_out_with_its_cause() {
    let table = PageServer::start();
    let svg = b"<svg xmlns='http://www.w3.org/2000/svg' width='5' height='5'/>".to_vec();
    let archive = zip(&[
        (b"Enrage.svg", svg),
        (b"Enrage.png", png(5)),
        (b"IMP121.png", png(6)),
        (b"Brand.png", png(60_000)),
        (b"Ragetusk.png", [png(5), vec![0; 11 << 20]].concat()),
        (b"Kobold Rnt.png", png(5)),
    ]);
    let causes = ["not a PNG", "Enrage", "same card", "60000×60000", "10 MiB", "\"Kobold Runt\"?"];
    let fates = fates(add(&table, "astra", "art.zip", &archive));
    assert_eq!(fates.len(), causes.len());
    for (fate, cause) in fates.iter().zip(causes) {
        assert!(fate.contains(cause), "{fate}");
    }
    assert!(
        add(&table, "astra", "art.zip", &archive[..archive.len() / 2]).body.contains("cut short")
    );
    assert_eq!(table.get("pictures").as_array().unwrap().len(), 1);
    for method in ["GET", "DELETE"] {
        assert_eq!(table.send(method, "api/pictures/..%2Fidentity.key", "").status, 400);
    }
}
