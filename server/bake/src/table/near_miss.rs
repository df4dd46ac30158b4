//! Names of files and sheets that may have been meant for a table.

use crate::suggest::nearest;

/// The endings of spreadsheets that are not read, in lower case.
pub(super) const FOREIGN_EXTENSIONS: [&str; 7] = ["xls", "xlsb", "ods", "fods", "numbers", "et", "gsheet"];

/// Whether a word of `name` is the table's, or a slip for it: `combat - parts`, `PartsConfig`, `spawner`, `efects`.
pub(super) fn resembles(name: &str, table: &str) -> bool {
    // One letter makes another word of a short one: `party`, `rules`.
    let is_slip = |word: &str| word.len() > 5 && nearest(word, [table]).is_some();
    let is_it = |word: &str| word.starts_with(table) || table.strip_suffix('s') == Some(word) || is_slip(word);
    !name.starts_with('#') && words(name).split_whitespace().any(is_it)
}

/// In lower case, with spaces between them.
fn words(name: &str) -> String {
    let (mut words, mut previous) = (String::new(), ' ');
    for letter in name.chars() {
        if previous.is_ascii_lowercase() && letter.is_ascii_uppercase() {
            words.push(' ');
        }
        words.push(if letter.is_ascii_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
        previous = letter;
    }
    words
}
