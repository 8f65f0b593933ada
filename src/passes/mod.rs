//! Transformations from Model to Model.
