//! Finds which top-level modules name which. It reads tokens, so it also sees inside macros.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// For a module and another that it names, the first file that does.
pub type Imports = BTreeMap<(String, String), PathBuf>;

const GLOB: &str = "*";

/// A path as it is written, or one leaf of a `use` tree.
struct Mention {
    /// The module that it is written in.
    within: Vec<String>,
    segments: Vec<String>,
    /// The name that a `use` gives it.
    name: String,
}

impl Mention {
    /// The name at the crate's root through which it leads, if it is one of the crate's own paths.
    fn root_name(&self) -> Option<String> {
        let is_own = matches!(&*self.segments[0], "crate" | "super" | "self");
        let mut path = (is_own || self.within.is_empty()).then(|| self.within.clone())?;
        for segment in &self.segments {
            match &**segment {
                "crate" => path.clear(),
                "super" => _ = path.pop(),
                "self" => {}
                _ => path.push(segment.clone()),
            }
        }
        path.into_iter().next()
    }
}

/// `sources` holds a crate's files, by their paths within `src`.
pub fn imports(sources: &BTreeMap<PathBuf, String>) -> Imports {
    let mut mentions = Vec::new();
    for (file, source) in sources {
        let found = mentions_in(source.parse().unwrap(), &module_of(file));
        mentions.extend(found.into_iter().map(|mention| (file, mention)));
    }
    let mut modules: BTreeSet<_> =
        sources.keys().flat_map(|it| module_of(it).into_iter().take(1)).collect();
    modules.extend(mentions.iter().filter_map(|(_, it)| it.within.first().cloned()));
    let mut exported: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for (_, mention) in mentions.iter().filter(|(_, it)| it.within.is_empty()) {
        let origin = mention.root_name().filter(|origin| modules.contains(origin));
        exported.entry(&mention.name).or_default().extend(origin);
    }

    let mut imports = Imports::new();
    for (file, mention) in &mentions {
        let (Some(from), Some(name)) = (mention.within.first(), mention.root_name()) else {
            continue;
        };
        // Where a glob leaves it open which module is meant, all that could be are counted.
        let targets = match &*name {
            GLOB => modules.clone(),
            name if modules.contains(name) => BTreeSet::from([name.to_owned()]),
            name => exported.get(name).or(exported.get(GLOB)).cloned().unwrap_or_default(),
        };
        for to in targets.into_iter().filter(|to| to != from) {
            imports.entry((from.clone(), to)).or_insert_with(|| file.to_path_buf());
        }
    }
    imports
}

fn module_of(file: &Path) -> Vec<String> {
    let mut path: Vec<String> =
        file.with_extension("").iter().map(|part| part.to_str().unwrap().into()).collect();
    if path == ["lib"] || path == ["main"] || path.last().is_some_and(|last| last == "mod") {
        path.pop();
    }
    path
}

fn mentions_in(tokens: TokenStream, within: &[String]) -> Vec<Mention> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let (mut rest, mut found) = (&tokens[..], Vec::new());
    while let [first, after @ ..] = rest {
        rest = match (first, after) {
            (
                TokenTree::Ident(word),
                [TokenTree::Ident(name), TokenTree::Group(body), after @ ..],
            ) if word == "mod" => {
                found.extend(mentions_in(body.stream(), &[within, &[name.to_string()]].concat()));
                after
            }
            (TokenTree::Ident(_), _) if after_colons(after).is_some() => {
                read_path(rest, Vec::new(), within, &mut found)
            }
            (TokenTree::Group(group), _) => {
                found.extend(mentions_in(group.stream(), within));
                after
            }
            _ => after,
        };
    }
    found
}

fn is(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(mark) if mark.as_char() == wanted)
}

fn after_colons(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let (colons, after) = tokens.split_at_checked(2)?;
    colons.iter().all(|token| is(token, ':')).then_some(after)
}

/// Reads the rest of a path or a `use` tree that began with `segments`, and gives what follows it.
fn read_path<'a>(
    tokens: &'a [TokenTree],
    mut segments: Vec<String>,
    within: &[String],
    found: &mut Vec<Mention>,
) -> &'a [TokenTree] {
    let after = match tokens {
        [TokenTree::Group(group), after @ ..] if group.delimiter() == Delimiter::Brace => {
            let inside: Vec<_> = group.stream().into_iter().collect();
            for branch in inside.split(|token| is(token, ',')).filter(|it| !it.is_empty()) {
                read_path(branch, segments.clone(), within, found);
            }
            return after;
        }
        [word, after @ ..] if matches!(word, TokenTree::Ident(_)) || is(word, '*') => {
            segments.push(word.to_string());
            match after_colons(after) {
                Some(more) => return read_path(more, segments, within, found),
                None => after,
            }
        }
        _ => tokens,
    };
    let name = match after {
        [TokenTree::Ident(word), TokenTree::Ident(name), ..] if word == "as" => name.to_string(),
        _ => segments.last().cloned().unwrap_or_default(),
    };
    found.push(Mention { within: within.into(), segments, name });
    after
}
