//! A game's inputs as a script, and the decision that they lead to as expectations.

use super::{words, wrap};
use crate::decklist::names::Names;
use crate::scenario::fortune::find_draw;
use crate::scenario::inventory::Inventory;
use crate::scenario::labels::Labels;
use crate::scenario::parse::Parser;
use crate::scenario::play::Play;
use crate::scenario::script::{Line, seat_name};
use crate::scenario::stage::{Luck, Staged};
use crate::scenario::transcript::{Input, Words};
use crate::{CardRef, Chance, Choice, Named, Position, Seat, Slot, SlotSet, Wait};

/// How much is said of a card that an action names. The least that tells it apart is used.
#[derive(Clone, Copy)]
enum Precision {
    Name,
    Place,
    Identity,
    Full,
    /// For a trigger whose source has gone, which its number picks.
    Nothing,
}

const PRECISIONS: [Precision; 5] =
    [Precision::Name, Precision::Place, Precision::Identity, Precision::Full, Precision::Nothing];

pub(super) struct ScriptWriter<'a, G: Staged> {
    names: &'a Names<'a, G::Cards>,
    play: Play<'a, G>,
    lines: Vec<String>,
}

impl<'a, G: Staged> ScriptWriter<'a, G> {
    pub(super) fn new(names: &'a Names<'a, G::Cards>, start: Position<G>) -> Self {
        let play = Play::new(names.cards, start, Labels::default());
        ScriptWriter { names, play, lines: Vec::new() }
    }

    /// Writes the next input, and plays it.
    pub(super) fn take(&mut self, input: &Input<G::Action>) -> Result<(), String> {
        match (self.play.position.game().wait(), input) {
            (Wait::Decision(prompt), Input::Decision(action)) => {
                let action = self.action(&self.play.inventory(), &self.play.choices(), *action)?;
                self.lines.push(format!("{}: {action}", seat_name(prompt.seat)));
            }
            (Wait::Coin, Input::Coin(words)) => self.coin(Words(words.iter()))?,
            (Wait::Resleeve(owner, _), Input::Resleeving(Some(sources))) => {
                self.lines.push(format!("{} resleeves: {}", seat_name(owner), spaced(sources)));
            }
            _ => {}
        }
        input.give(self.names.cards, &mut self.play.position, &mut ()).map_err(|breach| breach.0)
    }

    /// The script, and what it must come to. `is_known` says whose cards are all the real ones.
    pub(super) fn finish(mut self, is_known: [bool; 2]) -> Result<Vec<String>, String> {
        let mut lines = std::mem::take(&mut self.lines);
        lines.extend(lines.first().map(|_| String::new()));
        let (game, table) = (self.play.position.game(), self.play.inventory());
        let (Wait::Decision(prompt), Some(question)) =
            (game.wait(), game.question(self.names.cards))
        else {
            lines.push(format!("expect winner: {}", table.fact(None, "winner")));
            return Ok(lines);
        };
        let seat = seat_name(prompt.seat);
        lines.push(format!("expect {seat} asked {}", question.kind));
        if !is_known[prompt.seat.index()] {
            lines.push(format!(
                "# What the {seat} could do depends on cards that were never shown."
            ));
            return Ok(lines);
        }
        let choices = self.play.choices();
        for (action, _) in &choices {
            lines.push(format!("{seat} can: {}", self.action(&table, &choices, *action)?));
        }
        lines.push(format!("expect {seat} actions: {}", choices.len()));
        Ok(lines)
    }

    /// Words that a script reads as this action, and as no other of the choices.
    fn action(
        &self,
        table: &Inventory<G::Cards>,
        choices: &[(G::Action, Choice)],
        action: G::Action,
    ) -> Result<String, String> {
        let found = choices.iter().find(|(listed, _)| *listed == action);
        let (_, choice) = found.ok_or("a move is not legal with the cards that stand in")?;
        let write = |precision| {
            let thing = |named: &Option<Named>| self.thing(table, named.as_ref()?, precision);
            let parts = [
                Some(choice.verb.to_string()),
                thing(&choice.subject),
                thing(&choice.target).map(|target| format!("-> {target}")),
                choice.number.map(|number| number.to_string()),
            ];
            parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
        };
        let reads_back = |text: &String| match self.read("", text) {
            Some(Line::Act(_, moves)) => {
                matches!(table.closest(&moves[0], choices)[..], [(only, _)] if *only == action)
            }
            _ => false,
        };
        let text = PRECISIONS.into_iter().map(write).find(reads_back);
        text.ok_or_else(|| format!("no words pick out the move \"{}\"", choice.label))
    }

    fn thing(
        &self,
        table: &Inventory<G::Cards>,
        named: &Named,
        precision: Precision,
    ) -> Option<String> {
        let Some(piece) = table.piece(&named.key) else {
            let player =
                Seat::BOTH.into_iter().find(|seat| named.key == format!("p{}", seat.index()));
            return match (precision, named.face) {
                (Precision::Nothing, _) => None,
                (_, Some(face)) => Some(words::name(self.names, face)),
                _ => Some(
                    player
                        .map_or(named.name.trim_end_matches(" zone"), |seat| seat_name(seat))
                        .into(),
                ),
            };
        };
        let name = words::name(self.names, piece.face);
        match precision {
            Precision::Name => Some(name),
            Precision::Place => {
                Some(format!("{} {name} in {}", seat_name(piece.seat), piece.place))
            }
            Precision::Identity => Some(name + &words::identity::<G>(table, piece)),
            Precision::Full => Some(words::in_full::<G>(table, piece, &name)),
            Precision::Nothing => None,
        }
    }

    fn coin(&mut self, mut words: Words) -> Result<(), String> {
        let game = self.play.position.game();
        match game.luck() {
            Luck::Toss => return Err("a script cannot settle the toss".into()),
            Luck::Dice => {
                let mut dice = Rolls { words, dice: Vec::new() };
                game.clone().roll(self.names.cards, &mut dice, &mut ());
                self.lines.push(format!("dice: {}", spaced(&dice.dice)));
            }
            Luck::Draws(decks) => {
                for (owner, (shuffled, count)) in Seat::BOTH.into_iter().zip(decks) {
                    let lists = wrap(&self.draws(owner, shuffled, count, &mut words));
                    let line = |list| format!("{} draws: {list}", seat_name(owner));
                    self.lines.extend(lists.iter().map(line));
                }
            }
        }
        Ok(())
    }

    fn draws(
        &self,
        owner: Seat,
        shuffled: SlotSet,
        count: usize,
        words: &mut Words,
    ) -> Vec<String> {
        let table = self.play.inventory();
        let mut left: Vec<Slot> = shuffled.iter().collect();
        let mut draw = |_| {
            let pick = words.below(left.len() as u32) as usize;
            let piece = table.piece(&CardRef { owner, slot: left[pick] }.key())?;
            let name = words::name(self.names, piece.face);
            let is_first = matches!(self.read("draws", &name), Some(Line::Draws(_, cards))
                if find_draw(&table, &cards[0], owner, &left) == Some(pick));
            left.remove(pick);
            Some(if is_first { name } else { name + &words::sleeve(piece) })
        };
        (0..count).filter_map(&mut draw).collect()
    }

    fn read(&self, head: &str, body: &str) -> Option<Line> {
        Parser::<G>::new(self.names, &Default::default()).line(&format!("host {head}: {body}")).ok()
    }
}

/// Keeps what each die shows.
struct Rolls<'a> {
    words: Words<'a>,
    dice: Vec<u32>,
}

impl Chance for Rolls<'_> {
    fn next_u32(&mut self) -> u32 {
        self.words.next_u32()
    }

    fn below(&mut self, bound: u32) -> u32 {
        let number = self.words.below(bound);
        self.dice.push(number + 1);
        number
    }
}

fn spaced(numbers: &[impl ToString]) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
