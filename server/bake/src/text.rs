//! Bytes to text.

use std::borrow::Cow;

use encoding_rs::Encoding;

use crate::Problem;

/// Decodes as a byte order mark says, else as UTF-8 or `encoding`. `fix` is the advice for a file that is none.
pub(crate) fn decode<'a>(
    file: &str,
    bytes: &'a [u8],
    encoding: &'static Encoding,
    fix: &str,
) -> Result<Cow<'a, str>, Problem> {
    let (text, used, malformed) = encoding.decode(bytes);
    // ASCII says nothing, and UTF-16 is full of zeros.
    let unicode = str::from_utf8(bytes).ok().filter(|unicode| !unicode.is_ascii() && !unicode.contains('\0'));
    if let Some(unicode) = unicode.filter(|_| used != encoding_rs::UTF_8) {
        if !malformed && !used.is_single_byte() && may_be_chance(unicode) {
            let cause = format!("the text reads both as {} and as UTF-8; save it with a byte order mark", used.name());
            let line = line_at(unicode, unicode.find(|letter: char| !letter.is_ascii()).unwrap_or(0));
            return Err(Problem::new(file, format!(r#"{cause} ("CSV UTF-8" in Excel)"#)).at_row(line));
        }
        return Ok(unicode.into());
    }
    if text.contains('\0') {
        return Err(Problem::new(file, format!("the file is binary, or UTF-16 with no byte order mark; {fix}")));
    }
    if malformed {
        let line = line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        return Err(Problem::new(file, format!("the text is not {}; {fix}", used.name())).at_row(line));
    }
    Ok(text)
}

/// A few East Asian characters can be UTF-8 by chance, as 拳 in GBK is `ȭ`. They are then odd letters of two bytes.
fn may_be_chance(unicode: &str) -> bool {
    unicode.chars().max().is_some_and(|highest| ('\u{100}'..'\u{800}').contains(&highest))
}

/// The line, from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> u32 {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32 + 1
}
