//! A glTF or GLB file with its buffers.

mod accessor;
pub(crate) mod json;

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use percent_encoding::percent_decode_str;

use super::Tree;
use crate::cache::Reading;
use crate::limits::MAX_SCENE_BYTES;
use crate::problem::{printable, quoted};

/// A GLB's magic, version and length.
const GLB_HEADER_BYTES: u32 = 12;

pub(crate) struct Gltf {
    pub json: json::Root,
    pub tree: Arc<Tree>,
    /// One that cannot be read matters only if it is used.
    buffers: Vec<Result<Vec<u8>, String>>,
}

impl Gltf {
    /// Parses the file `name`, and reads the buffers that lie beside it.
    pub fn load(name: &str, bytes: &[u8], reading: &mut Reading<'_>) -> Result<Self, String> {
        let (json, mut binary) = parse(bytes)?;
        let folder = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
        let mut room = MAX_SCENE_BYTES;
        let mut read = |buffer: &gltf::json::Buffer| match &buffer.uri {
            None => binary.take().ok_or_else(|| "a buffer has no `uri`".to_owned()),
            Some(uri) => read_uri(uri, folder, room, reading).inspect(|bytes| room = room.saturating_sub(bytes.len())),
        };
        let buffers = json.buffers.iter().map(&mut read).collect();
        let gltf = Self { tree: Arc::new(tree(&json)?), json, buffers };
        gltf.refuse_extension("meshopt_compression", "meshopt")?;
        Ok(gltf)
    }

    /// Fails if the file cannot be read without the compression whose extension's name ends so.
    pub fn refuse_extension(&self, ending: &str, compression: &str) -> Result<(), String> {
        match self.json.extensions_required.iter().any(|extension| extension.ends_with(ending)) {
            true => Err(format!("the file is compressed with {compression}; export it with compression turned off")),
            false => Ok(()),
        }
    }

    /// For each node, whether a skin lists it.
    pub fn joints(&self) -> Vec<bool> {
        let mut joints = vec![false; self.tree.len()];
        for joint in self.json.skins.iter().flat_map(|skin| &skin.joints) {
            if let Some(is_joint) = joints.get_mut(joint.value()) {
                *is_joint = true;
            }
        }
        joints
    }
}

/// The entry that a document refers to by its index.
pub(crate) fn entry<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T, String> {
    list.get(index).ok_or_else(|| format!("the file refers to {what} {index}, which it does not have"))
}

fn parse(bytes: &[u8]) -> Result<(json::Root, Option<Vec<u8>>), String> {
    let broken = |cause: &dyn ToString| {
        let cause: String = printable(&cause.to_string()).take(200).collect();
        format!("this is not a whole glTF 2.0 file ({cause}); export it again")
    };
    let (text, binary) = if bytes.starts_with(b"glTF") {
        // The crate subtracts the header from the stated length without looking.
        let stated = bytes.get(8..).and_then(|rest| rest.first_chunk()).map_or(0, |length| u32::from_le_bytes(*length));
        if stated < GLB_HEADER_BYTES {
            return Err(broken(&"its header is damaged"));
        }
        let glb = gltf::Glb::from_slice(&bytes[..bytes.len().min(stated as usize)]).map_err(|error| broken(&error))?;
        (glb.json, glb.bin.map(Into::into))
    } else {
        (bytes.into(), None)
    };
    let text = encoding_rs::UTF_8.decode(&text).0;
    // Some exporters pad a GLB's text with zeros.
    Ok((serde_json::from_str(text.trim_end_matches('\0')).map_err(|error| broken(&error))?, binary))
}

fn read_uri(uri: &str, folder: &str, max_bytes: usize, reading: &mut Reading<'_>) -> Result<Vec<u8>, String> {
    if let Some(data) = uri.strip_prefix("data:") {
        let decoded = data.split_once(";base64,").and_then(|(_, text)| STANDARD_PAD_INDIFFERENT.decode(text).ok());
        return decoded.ok_or_else(|| "a buffer's `data:` is not base64".into());
    }
    if uri.contains("://") {
        return Err(format!("the buffer {} is not downloaded; export a .glb, which holds its buffers", quoted(uri)));
    }
    let path = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    let name = format!("{folder}{}", path.trim_start_matches("./"));
    reading.read(&name, max_bytes).map_err(|problem| format!("its buffer {}: {}", quoted(&path), problem.message))
}

fn tree(json: &json::Root) -> Result<Tree, String> {
    let mut parents = vec![None; json.nodes.len()];
    for (parent, node) in json.nodes.iter().enumerate() {
        for &child in &node.children {
            if entry(&parents, child, "node")?.is_some_and(|other| other != parent) {
                return Err(format!("node {child} has two parents"));
            }
            parents[child] = Some(parent);
        }
    }
    Tree::new(json.nodes.iter().map(|node| node.name.as_deref().unwrap_or_default()).zip(parents))
}
