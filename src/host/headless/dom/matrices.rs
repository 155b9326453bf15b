//! `Matrix`, and the application's methods that make and combine them.

use kurbo::Affine;

use super::{Args, Fault, Record, Result, Val, unhandled};

pub fn show(matrix: Affine) -> Val {
    Record::filled("Matrix", matrix.as_coeffs())
}

pub fn read(value: &Val) -> Result<Affine> {
    value.record("Matrix")?.numbers().map(Affine::new)
}

/// Counter-clockwise, and exact for quarter turns.
pub fn rotation(degrees: f64) -> Affine {
    let turned = Affine::rotate(degrees.to_radians());
    if degrees % 90.0 == 0.0 { Affine::new(turned.as_coeffs().map(f64::round)) } else { turned }
}

pub fn translation(x: &Val, y: &Val) -> Result<Affine> {
    Ok(Affine::translate((x.or(0.0, Val::number)?, y.or(0.0, Val::number)?)))
}

/// From percentages.
pub fn scaling(x: &Val, y: &Val) -> Result<Affine> {
    Ok(Affine::scale_non_uniform(x.or(100.0, Val::number)? / 100.0, y.or(100.0, Val::number)? / 100.0))
}

pub fn call(name: &str, args: Args) -> Result<Val> {
    Ok(show(match name {
        "getIdentityMatrix" => Affine::IDENTITY,
        "getTranslationMatrix" => translation(&args[0], &args[1])?,
        "getScaleMatrix" => scaling(&args[0], &args[1])?,
        "getRotationMatrix" => rotation(args[0].or(0.0, Val::number)?),
        "concatenateMatrix" => read(&args[1])? * read(&args[0])?,
        "concatenateTranslationMatrix" => translation(&args[1], &args[2])? * read(&args[0])?,
        "concatenateScaleMatrix" => scaling(&args[1], &args[2])? * read(&args[0])?,
        "concatenateRotationMatrix" => rotation(args[1].number()?) * read(&args[0])?,
        "invertMatrix" => Some(read(&args[0])?.inverse()).filter(Affine::is_finite).ok_or_else(Fault::bad_parameter)?,
        "isEqualMatrix" => return Ok((read(&args[0])? == read(&args[1])?).into()),
        "isSingularMatrix" => return Ok((read(&args[0])?.determinant() == 0.0).into()),
        _ => return unhandled(),
    }))
}
