//! The system's fonts, which supply the characters that the embedded font lacks.
//!
//! They are loaded only when such a character occurs, so other pictures do not depend on them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use resvg::usvg::fontdb::{Database, FaceInfo, Language, Style, Weight};
use resvg::usvg::roxmltree::{self, Document};
use ttf_parser::{Face, Permissions};

static FONTS: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

/// A cache of the face for each character. Finding a face may open every font file.
static CHOSEN: LazyLock<Mutex<HashMap<char, Option<&FaceInfo>>>> = LazyLock::new(Mutex::default);

/// The embedded font, in regular and in bold.
pub static EMBEDDED: LazyLock<[Face; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|data| Face::parse(data, 0).expect("the embedded fonts are sound"))
});

/// Whether the embedded font has `character` in some weight.
pub fn is_embedded(character: char) -> bool {
    character.is_ascii()
        || EMBEDDED
            .iter()
            .any(|face| face.glyph_index(character).is_some())
}

/// Names a system font in `svg` for each character that needs one, and adds those fonts to `fonts`.
///
/// The fallback of usvg would set the whole line in the other font, and not just that character.
pub fn fill_in<'a>(
    svg: &'a str,
    fonts: &mut Arc<Database>,
) -> Result<Cow<'a, str>, roxmltree::Error> {
    if svg.chars().all(is_embedded) {
        return Ok(Cow::Borrowed(svg));
    }
    let mut filled = String::new();
    let mut copied = 0;
    for node in Document::parse(svg)?.descendants() {
        if !node.is_text() || !node.ancestors().any(|outer| outer.has_tag_name("text")) {
            continue;
        }
        filled += &svg[copied..node.range().start];
        copied = node.range().end;
        for character in svg[node.range()].chars() {
            if !is_embedded(character)
                && let Some(face) = face_for(character)
            {
                let family = add_face(face, Arc::make_mut(fonts));
                filled += &format!(r#"<tspan font-family="{family}">{character}</tspan>"#);
            } else {
                filled.push(character);
            }
        }
    }
    Ok(Cow::Owned(filled + &svg[copied..]))
}

/// Adds `face` to `fonts` as a new family, unless it is already there. Returns the family's name.
fn add_face(face: &FaceInfo, fonts: &mut Database) -> String {
    for added in fonts.faces() {
        if added.post_script_name == face.post_script_name {
            return added.families[0].0.clone();
        }
    }
    let family = format!("system-font-{}", fonts.len());
    fonts.push_face_info(FaceInfo {
        families: vec![(family.clone(), Language::English_UnitedStates)],
        ..face.clone()
    });
    family
}

/// The plainest face that can draw `character`. It is the same one every time.
pub fn face_for(character: char) -> Option<&'static FaceInfo> {
    let mut chosen = CHOSEN.lock().expect("no holder panics");
    *chosen
        .entry(character)
        .or_insert_with(|| find_face(character))
}

fn find_face(character: char) -> Option<&'static FaceInfo> {
    let mut faces: Vec<&FaceInfo> = FONTS.faces().collect();
    // This font of macOS has a box for every character.
    faces.retain(|face| !face.post_script_name.contains("LastResort"));
    // Another version of the embedded font has the same name, so the two would be confused.
    faces.retain(|face| {
        !["DejaVuSans", "DejaVuSans-Bold"].contains(&face.post_script_name.as_str())
    });
    faces.sort_by_key(|face| {
        let distance_from_normal_weight = face.weight.0.abs_diff(Weight::NORMAL.0);
        let is_slanted = face.style != Style::Normal;
        (
            is_slanted,
            distance_from_normal_weight,
            face.monospaced,
            &face.post_script_name,
        )
    });
    faces.into_iter().find(|face| {
        let answer = FONTS.with_face_data(face.id, |data, index| can_draw(data, index, character));
        answer == Some(true)
    })
}

/// Whether a font has an outline for `character`, and lets a PDF embed it.
fn can_draw(data: &[u8], index: u32, character: char) -> bool {
    let Ok(face) = Face::parse(data, index) else {
        return false;
    };
    let Some(glyph) = face.glyph_index(character) else {
        return false;
    };
    let has_outline = character.is_whitespace() || face.glyph_bounding_box(glyph).is_some();
    has_outline && face.permissions() != Some(Permissions::Restricted)
}
