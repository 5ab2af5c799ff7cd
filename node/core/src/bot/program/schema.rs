//! JSON Schemas of the lines that facedown and a program write, made from their types.

use std::borrow::Cow;

use facedown_engine::{CardSet, Game};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;

use super::answers::{Answer, Decide, Request, Sideboard};
use super::compact::CompactMessage;
use super::messages::Message;

type Stats<G> = <<G as Game>::Cards as CardSet>::Stats;

/// Stands for the game's own ability type, which is private to the engine.
pub(super) enum Ability {}

impl JsonSchema for Ability {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Ability".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"$ref": "#/$defs/Ability"})
    }
}

/// Every message of a game but the compact ones.
pub fn messages<G: Game<View: JsonSchema>>() -> Value
where
    Stats<G>: JsonSchema,
{
    let mut generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    G::Cards::ability_schema(&mut generator);
    generator.into_root_schema_for::<Message<G::View, Stats<G>>>().to_value()
}

/// A game's compact messages.
pub fn compact_messages<G: Game<View: JsonSchema>>() -> Value {
    // A schema for reading already lets an `Option` be missing.
    let settings = SchemaSettings::draft2020_12().for_deserialize();
    let settings = settings.with_transform(RecursiveTransform(excuse_empty_fields));
    settings.into_generator().into_root_schema_for::<CompactMessage<G::View>>().to_value()
}

/// Every line that a program may write.
pub fn answers() -> Value {
    let mut generator = SchemaSettings::draft2020_12().into_generator();
    let lines = [
        generator.subschema_for::<Answer<Decide>>(),
        generator.subschema_for::<Answer<Sideboard>>(),
        generator.subschema_for::<Request>(),
    ];
    serde_json::json!({
        "$schema": generator.settings().meta_schema,
        "description": "One line that a program writes to facedown.",
        "anyOf": lines,
        "$defs": generator.definitions(),
    })
}

/// No field is required that can be `false` or `[]`.
fn excuse_empty_fields(schema: &mut Schema) {
    let Some(fields) = schema.get("properties").cloned() else { return };
    let can_be_empty = |field: &Value| {
        field["type"] == "boolean" || (field["type"] == "array" && field["minItems"].is_null())
    };
    if let Some(Value::Array(required)) = schema.get_mut("required") {
        required.retain(|name| name.as_str().is_none_or(|name| !can_be_empty(&fields[name])));
    }
}
