//! Carries a model's hints over to a smaller one that was made from it.

use std::sync::Arc;

use crate::{
    error::{Halt, Run},
    model::{Lists, Model, Order, program::Program},
    run::Control,
};

/// `origins` lists the primary variables of `original` that each one of `model` stands for, and
/// `successor` leads the other way.
pub fn inherit(
    model: &mut Model,
    original: &Model,
    origins: Lists<usize>,
    successor: impl Fn(usize) -> Option<usize>,
    control: &Control,
) -> Run<()> {
    model.local_size = original.local_size;
    if model.primaries == original.primaries {
        (model.orders, model.symmetries) = (original.orders.clone(), original.symmetries.clone());
        return Ok(());
    }
    let carried = |symmetry: &Vec<u32>| -> Option<Vec<u32>> {
        (0..model.primaries).map(|var| Some(successor(symmetry[origins[var][0]] as usize)? as u32)).collect()
    };
    model.symmetries = original.symmetries.iter().filter_map(carried).collect();
    model.symmetries = unspoilt_symmetries(model, control)?;

    let origins = Arc::new(origins);
    let by_first_origin = |order: &Order| {
        let (order, origins) = (order.clone(), Arc::clone(&origins));
        Order::new(order.name, move |var| {
            origins[var].iter().map(|&origin| order.place(origin)).min().expect("every variable has an origin")
        })
    };
    model.orders = original.orders.iter().map(by_first_origin).collect();
    Ok(())
}

/// A pass that keeps one optimum may have spoilt any symmetry.
fn unspoilt_symmetries(model: &Model, control: &Control) -> Run<Vec<Vec<u32>>> {
    if model.symmetries.is_empty() || model.primaries == 0 {
        return Ok(Vec::new());
    }
    let checked = match Program::with_cuts(model, control) {
        Err(Halt::Declined(_)) => Vec::new(),
        program => program?.symmetries(model, control)?,
    };
    Ok(checked.iter().map(|names| names[..model.primaries].iter().map(|&image| image as u32).collect()).collect())
}
