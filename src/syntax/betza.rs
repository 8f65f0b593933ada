//! The subset of Ralph Betza's notation that the language has, with XBoard's `0`, `L` and `J`.

use std::{iter::Peekable, str::Chars};

use itertools::Itertools;

use super::parser::abridged;
use crate::puzzle::{Gait, Lattice, Manner, Move, Step, Vector};

const DIRECTIONS: &str = "fblrvs";

/// The move, or what is wrong with `text`.
pub fn betza(text: &str, lattice: Lattice) -> Result<Gait, String> {
    let (mut chars, mut terms) = (text.chars().peekable(), Vec::new());
    while chars.peek().is_some() {
        terms.push(term(&mut chars, lattice)?);
    }
    Ok(Gait::sum(&terms))
}

/// One atom, with its modifiers and its range.
fn term(chars: &mut Peekable<Chars>, lattice: Lattice) -> Result<Gait, String> {
    let modifiers: String = chars.peeking_take_while(|modifier| modifier.is_lowercase()).collect();
    let (direction, manner) = read_modifiers(&modifiers)?;
    let atom = chars.next().ok_or(format!("no atom follows `{modifiers}`"))?;
    let leaps = leaps_of(atom).ok_or(format!("`{atom}` is no Betza atom"))?;
    let rides = chars.next_if_eq(&atom).is_some() || "QRB".contains(atom);
    let digits: String = chars.peeking_take_while(char::is_ascii_digit).collect();
    let range = match digits.parse::<u32>() {
        _ if digits.is_empty() && !rides => 1,
        Ok(range @ 1..) => range,
        Err(_) if !digits.is_empty() => return Err(format!("`{}` is not a range", abridged(&digits))),
        _ => Step::ENDLESS,
    };
    let narrows = |direction| "WDHR".contains(atom) || "FAGB".contains(atom) && "fblr".contains(direction);
    if let Some(direction) = direction.filter(|&direction| !narrows(direction)) {
        return Err(format!("the modifier `{direction}` is not supported before `{atom}`"));
    }
    let through_corners = (lattice == Lattice::Cubes && "KQ".contains(atom)).then_some(Vector::of([1; 3]));
    let leaps = leaps.iter().map(|&(a, b)| lattice.leap(a, b)).chain(through_corners);
    let steps = leaps.flat_map(|leap| lattice.all_ways(leap, range).steps().to_vec());
    let moves = Move::new(steps.filter(|step| keeps(direction, step.by, lattice)));
    if moves.steps().is_empty() {
        return Err(format!("on this board no step of `{atom}` goes that way"));
    }
    match manner {
        None => Ok(moves.into()),
        Some(Manner::Lame) if range > 1 || !"NDA".contains(atom) => Err("`n` goes before `N`, `D` or `A` alone".into()),
        Some(Manner::Cannon | Manner::Grasshopper) if range == 1 => Err("`p` and `g` go before a rider".into()),
        Some(manner) => Ok(Gait::hopping(manner, &moves)),
    }
}

/// At most one direction and one manner, in either order.
fn read_modifiers(modifiers: &str) -> Result<(Option<char>, Option<Manner>), String> {
    let (mut direction, mut manner) = (None, None);
    for modifier in modifiers.chars() {
        let is_second = match modifier {
            'p' => manner.replace(Manner::Cannon).is_some(),
            'g' => manner.replace(Manner::Grasshopper).is_some(),
            'n' => manner.replace(Manner::Lame).is_some(),
            _ if DIRECTIONS.contains(modifier) => direction.replace(modifier).is_some(),
            _ => return Err(format!("the modifier `{modifier}` is not supported")),
        };
        if is_second {
            return Err(format!("the modifiers `{}` are not supported", abridged(modifiers)));
        }
    }
    Ok((direction, manner))
}

fn leaps_of(atom: char) -> Option<&'static [(i64, i64)]> {
    Some(match atom {
        'W' | 'R' => &[(0, 1)],
        'F' | 'B' => &[(1, 1)],
        'K' | 'Q' => &[(0, 1), (1, 1)],
        'D' => &[(0, 2)],
        'N' => &[(1, 2)],
        'A' => &[(2, 2)],
        'H' => &[(0, 3)],
        'C' | 'L' => &[(1, 3)],
        'Z' | 'J' => &[(2, 3)],
        'G' => &[(3, 3)],
        _ => return None,
    })
}

fn keeps(direction: Option<char>, by: Vector, lattice: Lattice) -> bool {
    let (right, down) = lattice.drawn(by);
    match direction {
        Some('f') => down < 0.0,
        Some('b') => down > 0.0,
        Some('l') => right < 0.0,
        Some('r') => right > 0.0,
        Some('v') => right == 0.0 && by.deep == 0,
        Some('s') => down == 0.0 && by.deep == 0,
        _ => true,
    }
}
