use std::collections::HashMap;
use std::{fmt, mem};

use gtk::glib::Variant;

use super::bus::{Peer, ROOT};

macro_rules! roles {
    ($($role:ident = $($number:literal)|+,)+) => {
        /// AT-SPI's roles, with those merged that a player cannot tell apart.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Role {
            $($role,)+
            Other(u32),
        }

        impl Role {
            fn from_number(number: u32) -> Self {
                match number {
                    $($($number)|+ => Self::$role,)+
                    other => Self::Other(other),
                }
            }
        }
    };
}

roles! {
    Alert = 2 | 101,
    Button = 43 | 62 | 129,
    Cell = 56,
    CheckBox = 7 | 130,
    ComboBox = 11,
    Dialog = 16,
    Entry = 61 | 79,
    Grid = 55,
    Group = 39 | 99,
    Image = 27,
    Label = 29 | 83,
    List = 31 | 98,
    ListItem = 32,
    Menu = 33,
    MenuItem = 8 | 35 | 45,
    ProgressBar = 42,
    Radio = 44,
    Row = 90,
    ScrollBar = 48,
    ScrollPane = 49,
    Slider = 51,
    SpinButton = 52,
    Tab = 37,
    Window = 23,
}

/// AT-SPI's states, by their numbers.
#[derive(Clone, Copy, Debug)]
pub enum State {
    Active = 1,
    Busy = 3,
    Checked = 4,
    Focusable = 11,
    Focused = 12,
    Pressed = 20,
    Selected = 23,
    Sensitive = 24,
    Showing = 25,
    Invalid = 36,
}

/// A widget at one moment, as a screen reader finds it.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub role: Role,
    pub name: String,
    pub description: String,
    pub(super) path: String,
    states: Vec<u32>,
    depth: usize,
}

impl Node {
    pub fn is(&self, state: State) -> bool {
        self.states[state as usize / 32] >> (state as usize % 32) & 1 == 1
    }
}

/// The widgets that are showing, each before its children.
#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
}

impl Tree {
    /// GTK's cache describes all the widgets in one reply, but it also keeps hidden ones and
    /// lacks those that no client has come across. So each container is asked for its children.
    pub(super) fn read(peer: &Peer) -> Option<Self> {
        let mut cache = read_cache(peer)?;
        // The entry of the root never counts its windows.
        cache.remove(ROOT);
        let mut families = HashMap::new();
        let mut level = vec![ROOT.to_owned()];
        while !level.is_empty() {
            level.retain(|path| cache.get(path).is_none_or(|(_, is_leaf)| !is_leaf));
            let replies = peer.call_each(&level, "Accessible.GetChildren");
            for (path, reply) in mem::take(&mut level).into_iter().zip(replies) {
                let children = reply.map_or(Vec::new(), |reply| paths(&reply.child_value(0)));
                level.extend(children.iter().cloned());
                families.insert(path, children);
            }
        }
        if families.values().flatten().any(|path| !cache.contains_key(path)) {
            cache = read_cache(peer)?;
        }

        let mut nodes = Vec::new();
        let mut pending = vec![(ROOT.to_owned(), 0)];
        while let Some((path, depth)) = pending.pop() {
            let children = families.remove(&path).into_iter().flatten();
            pending.extend(children.rev().map(|child| (child, depth + 1)));
            if depth > 0 {
                let cached = cache.remove(&path).map(|(node, _)| node);
                let mut node = cached.or_else(|| read_node(peer, path))?;
                if node.role == Role::MenuItem && node.name.is_empty() {
                    node.name = label_of(peer, &node.path)?;
                }
                nodes.push(Node { depth, ..node });
            }
        }
        Some(Self { nodes })
    }

    pub fn with_role(&self, role: Role) -> impl DoubleEndedIterator<Item = &Node> {
        self.nodes.iter().filter(move |node| node.role == role)
    }

    /// The node's descendants.
    pub fn inside(&self, node: &Node) -> impl Iterator<Item = &Node> {
        let mut rest = self.nodes.iter().skip_while(|other| other.path != node.path);
        let depth = rest.next().map_or(0, |node| node.depth);
        rest.take_while(move |other| other.depth > depth)
    }

    /// The node's ancestors, nearest first.
    pub fn around(&self, node: &Node) -> impl Iterator<Item = &Node> {
        let mut rest = self.nodes.iter().rev().skip_while(|other| other.path != node.path);
        let mut depth = rest.next().map_or(0, |node| node.depth);
        rest.filter(move |other| {
            let is_parent = other.depth < depth;
            depth = depth.min(other.depth);
            is_parent
        })
    }

    pub fn focused(&self) -> Option<&Node> {
        self.nodes.iter().rfind(|node| node.is(State::Focused))
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for node @ Node { role, name, description, depth, .. } in &self.nodes {
            let states = [State::Focused, State::Checked, State::Pressed, State::Invalid];
            let states: Vec<_> = states.into_iter().filter(|state| node.is(*state)).collect();
            let off = if node.is(State::Sensitive) { "" } else { " insensitive" };
            writeln!(f, "{:depth$}{role:?} {name:?} {description:?} {states:?}{off}", "")?;
        }
        Ok(())
    }
}

/// Each cached widget by its path, and whether it has no children.
fn read_cache(peer: &Peer) -> Option<HashMap<String, (Node, bool)>> {
    let parse = |entry: Variant| {
        let field = |index| entry.child_value(index);
        let path: String = field(0).child_value(1).str()?.into();
        let node = Node {
            path: path.clone(),
            name: field(6).get()?,
            role: Role::from_number(field(7).get()?),
            description: field(8).get()?,
            states: field(9).get()?,
            depth: 0,
        };
        Some((path, (node, field(4).get() == Some(0))))
    };
    let reply = peer.call("/org/a11y/atspi/cache", "Cache.GetItems", ())?;
    reply.child_value(0).iter().map(parse).collect()
}

fn read_node(peer: &Peer, path: String) -> Option<Node> {
    Some(Node {
        role: Role::from_number(peer.call(&path, "Accessible.GetRole", ())?.child_value(0).get()?),
        name: peer.property(&path, "Accessible", "Name")?,
        description: peer.property(&path, "Accessible", "Description")?,
        states: peer.call(&path, "Accessible.GetState", ())?.child_value(0).get()?,
        path,
        depth: 0,
    })
}

/// GTK 4.18 leaves menu items unnamed, and screen readers fall back on their labels.
fn label_of(peer: &Peer, path: &str) -> Option<String> {
    const LABELLED_BY: u32 = 2;
    let relations = peer.call(path, "Accessible.GetRelationSet", ())?.child_value(0);
    let relation =
        relations.iter().find(|relation| relation.child_value(0).get() == Some(LABELLED_BY));
    let label = relation.and_then(|relation| paths(&relation.child_value(1)).pop());
    Some(label.and_then(|label| peer.text(&label)).unwrap_or_default())
}

/// The paths in a list of references, each a bus name and a path.
fn paths(references: &Variant) -> Vec<String> {
    references.iter().filter_map(|reference| Some(reference.child_value(1).str()?.into())).collect()
}
