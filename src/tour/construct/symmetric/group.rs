//! The symmetries of a board as a group, and the ways in which a subgroup can act on a tour.

use std::fmt;

use crate::board::{Board, Square, Symmetry, SymmetryKind};

/// The symmetries of a board, or a subgroup of them.
///
/// On a board of one line, two symmetries can move the squares alike. The group keeps only one
/// of the two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// The identity is first.
    pub members: Vec<Symmetry>,
    /// Each symmetry of the board, with the member that moves the squares in the same way.
    representatives: Vec<(Symmetry, Symmetry)>,
}

impl Group {
    /// All the symmetries of `board`.
    pub fn of(board: &Board) -> Self {
        let mut members: Vec<Symmetry> = Vec::new();
        let mut representatives = Vec::new();
        for symmetry in Symmetry::of_squares(board) {
            let is_alike = |member: &Symmetry| {
                let mut squares = board.squares();
                squares.all(|square| member.square(square, board) == symmetry.square(square, board))
            };
            let alike = members.iter().copied().find(is_alike);
            if alike.is_none() {
                members.push(symmetry);
            }
            representatives.push((symmetry, alike.unwrap_or(symmetry)));
        }
        Self {
            members,
            representatives,
        }
    }

    /// The identity alone.
    pub fn trivial() -> Self {
        Self {
            members: vec![Symmetry::IDENTITY],
            representatives: vec![(Symmetry::IDENTITY, Symmetry::IDENTITY)],
        }
    }

    /// The number of its members.
    pub fn order(&self) -> usize {
        self.members.len()
    }

    /// Whether `symmetry` moves the squares in the same way as some member.
    pub fn contains(&self, symmetry: Symmetry) -> bool {
        let mut representatives = self.representatives.iter();
        representatives.any(|(given, member)| *given == symmetry && self.members.contains(member))
    }

    pub fn includes(&self, other: &Self) -> bool {
        other.members.iter().all(|&member| self.contains(member))
    }

    pub fn has_kind(&self, kind: SymmetryKind) -> bool {
        let mut all = Symmetry::ALL.into_iter();
        all.any(|symmetry| symmetry.kind() == Some(kind) && self.contains(symmetry))
    }

    /// Every subgroup, from the largest to the trivial one.
    pub fn subgroups(&self) -> Vec<Self> {
        let mut subgroups = Vec::new();
        // Every subgroup of a square's symmetries has two generators.
        for &first in &self.members {
            for &second in &self.members {
                let subgroup = self.generated_by([first, second]);
                if !subgroups.contains(&subgroup) {
                    subgroups.push(subgroup);
                }
            }
        }
        subgroups.sort_by_key(|subgroup| std::cmp::Reverse(subgroup.order()));
        subgroups
    }

    fn generated_by(&self, generators: [Symmetry; 2]) -> Self {
        let mut products = vec![Symmetry::IDENTITY];
        let mut done = 0;
        while let Some(&product) = products.get(done) {
            for generator in generators {
                if !products.contains(&product.then(generator)) {
                    products.push(product.then(generator));
                }
            }
            done += 1;
        }
        let mut subgroup = self.clone();
        subgroup.members.retain(|&member| {
            let mut representatives = self.representatives.iter();
            representatives.any(|(given, representative)| {
                *representative == member && products.contains(given)
            })
        });
        subgroup
    }

    /// A member that generates the whole group, if the group is cyclic.
    fn generator(&self) -> Option<Symmetry> {
        let mut members = self.members.iter().copied();
        members.find(|&member| self.generated_by([member; 2]) == *self)
    }

    /// Every way in which the group could act on a cycle.
    pub fn actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        for shifts in self.subgroups() {
            let Some(generator) = shifts.generator() else {
                continue;
            };
            let mut reversals = self.members.clone();
            reversals.retain(|&member| !shifts.contains(member));
            let is_involution = |&member: &Symmetry| self.generated_by([member; 2]).order() == 2;
            if reversals.len() <= shifts.order() && reversals.iter().all(is_involution) {
                actions.push(Action {
                    group: self.clone(),
                    even_shifts: self.generated_by([generator.then(generator); 2]),
                    shifts,
                    reversals,
                });
            }
        }
        actions
    }
}

/// One way in which a group maps a cycle to itself.
///
/// Each symmetry either *shifts* the cycle along itself, or *reverses* it. For example, a half turn
/// may map step 1 of a closed tour of 36 squares to step 19, and step 2 to step 20: that is a
/// shift. The shifts are a cyclic subgroup, which is the whole group or half of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    pub group: Group,
    pub shifts: Group,
    pub reversals: Vec<Symmetry>,
    /// The shifts that are the square of a shift.
    even_shifts: Group,
}

impl Action {
    /// Divides the shifts into even and odd, and likewise the reversals.
    ///
    /// A generator of the shifts is odd. Two reversals generate the group only if exactly one is
    /// odd.
    pub fn is_odd(&self, symmetry: Symmetry) -> bool {
        let mut shift = symmetry;
        if self.reversals.contains(&symmetry) {
            shift = symmetry.then(self.reversals[0]);
        }
        !self.even_shifts.contains(shift)
    }

    /// Whether the group acts in this way on `tour`, which is open unless it `is_closed`.
    pub fn fits(&self, board: &Board, tour: &[Square], is_closed: bool) -> bool {
        self.group.members.iter().all(|symmetry| {
            let image = |&square: &Square| symmetry.square(square, board);
            let mut images = Vec::from_iter(tour.iter().map(image));
            if self.reversals.contains(symmetry) {
                images.reverse();
            }
            if is_closed {
                let start = images.iter().position(|&square| square == tour[0]);
                images.rotate_left(start.unwrap_or(0));
            }
            images == tour
        })
    }
}

/// For example `shifted by the half turn`.
impl fmt::Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut phrases = Vec::new();
        if self.shifts.order() > 1 {
            let generator = self.shifts.generator();
            phrases.extend(generator.map(|shift| format!("shifted by the {shift}")));
        }
        let reversal = self.reversals.first();
        phrases.extend(reversal.map(|reversal| format!("reversed by the {reversal}")));
        out.write_str(&phrases.join(" and "))
    }
}
