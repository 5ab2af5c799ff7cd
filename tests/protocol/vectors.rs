//! Recomputes the table of test vectors in `docs/protocol.md`.

use ed25519_dalek::SigningKey;
use facedown_engine::{Chance, Deck, Face};

use crate::spec::*;

fn table() -> String {
    let key = SigningKey::from_bytes(&[1; 32]);
    let public = key.verifying_key().to_bytes();
    let (seed, match_id, salt) = ([2; 32], [3; 32], [4; 16]);
    let deck = Deck::new([1, 1, 300].map(Face::new).into(), vec![Face::new(7)]);
    let card = card_sleeve(&salt, Face::new(300));
    let mut order = [0u8, 1, 2, 3, 4, 5];
    Stream::secret("order", &seed, &match_id, 9, 1).shuffle(&mut order);
    let mut coin = Stream::coin(&match_id, 0, [&share(&seed, 0), &[5; 32]]);
    let dice: Vec<u8> = (0..6).map(|_| coin.below(12) as u8).collect();
    let offer = Signed::offer(
        &key,
        [player(&public, 0, "a", &seed, &deck), terms("astra", 1, "[]", 1)].concat(),
    );
    let acceptance = offer.accept(&key, player(&public, 1, "b", &[5; 32], &deck));
    let body = Body::Play(vec![Step::Decide(300)]).encode();
    let mut chain = Chain(vec![match_id], 1);
    let event = chain.sign_event(&key, 1, body.clone(), [6; 16]);
    let event_hash = chain.event_hash(0, &event);
    chain.push(&event);
    let rows: [(&str, Vec<u8>); 18] = [
        ("public key", public.into()),
        ("`enc(disclosure)` for main 1, 1, 300 and side 7", disclosure(&seed, &deck)),
        ("its `secrets` commitment", hash("secrets", &[&public, &disclosure(&seed, &deck)]).into()),
        (
            "offer hash: that player named `a`; `astra`, rules 1, a released set whose text is `[]`, best of 1, no clock or spectators",
            hash("offer", &[&offer.fields]).into(),
        ),
        (
            "match id, if the same key and deck accept it as `b` with seed `05×32`",
            offer.match_id(&acceptance).into(),
        ),
        ("`share(0)`", share(&seed, 0).into()),
        ("`commit(1, 0, share(0))`", commit(1, 0, &share(&seed, 0)).into()),
        (
            "six `below(12)` from `coin(0)`, with the host's `share(0)` and the guest's `05×32`",
            dice,
        ),
        ("card sleeve of face 300", card.into()),
        ("outer sleeve around it", outer_sleeve(&salt, &card).into()),
        (
            "shown sleeve: position 9, index 1, slot 17, face 300",
            shown_sleeve(&match_id, 9, 1, 17, Face::new(300)).into(),
        ),
        (
            "first salt at position 9, index 1",
            Stream::secret("salts", &seed, &match_id, 9, 1).bytes::<16>().into(),
        ),
        ("order of a re-sleeving of six there", order.into()),
        ("body of a play that decides code 300", body),
        ("its event hash: author 1, position 0, digest `06×16`", event_hash.into()),
        ("its signature", event.signature.into()),
        ("`head(1)`", chain.0[1].into()),
        (
            "record of the host's resignation after it",
            frame(&Record::Note(chain.sign_note(&key, 0, vec![RESIGNATION])).payload()),
        ),
    ];
    lines(&rows)
}

fn format_two_table() -> String {
    let key = SigningKey::from_bytes(&[1; 32]);
    let (public, seed, match_id) = (key.verifying_key().to_bytes(), [2; 32], [3; 32]);
    let deck = Deck::new([1, 1, 300].map(Face::new).into(), vec![Face::new(7)]);
    let options = [
        (0, [bytes(b"R1"), int(1_800_000_000)].concat()),
        (2, [int(600), int(2)].concat()),
        (3, vec![]),
        (4, public.into()),
    ];
    let terms = two::terms(terms("astra", 1, "[]", 1), &options);
    let offer = two::offer(&key, [player(&public, 0, "a", &seed, &deck), terms.clone()].concat());
    let acceptance = two::accept(&offer, &key, player(&public, 1, "b", &[5; 32], &deck));
    let mut chain = Chain(vec![match_id], 2);
    let request = two::take_back_hash("request", &chain, 1, 7);
    let event = chain.sign_event(&key, 1, Body::Play(vec![Step::Decide(300)]).encode(), [6; 16]);
    chain.push(&event);
    let closing = two::closing(&key, &chain, Some(0), two::FORFEIT);
    lines(&[
        (
            "`enc(terms)`: those above, with the label `R1` dated 1,800,000,000, a bank of 600 s and 2 s, take-backs, and that key as witness",
            terms,
        ),
        (
            "match id, if they are offered and accepted as above",
            two::match_id(&offer, &acceptance).into(),
        ),
        ("request hash: seat 1, position 0, target 7", request.into()),
        ("`head(1)` after the event above", chain.0[1].into()),
        (
            "record of a closing there: the host wins by forfeit",
            frame(&Record::Testimony(closing).payload()),
        ),
    ])
}

fn lines(rows: &[(&str, Vec<u8>)]) -> String {
    rows.iter().map(|(name, value)| format!("| {name} | `{}` |\n", hex::encode(value))).collect()
}

#[test]
fn the_documented_vectors_are_right() {
    for table in [table(), format_two_table()] {
        assert!(
            include_str!("../../docs/protocol.md").contains(&table),
            "the page should hold:\n{table}"
        );
    }
}
