//! ExtendScript as text. Nothing here does I/O.

pub mod es3;
