//! Finds each label a place: beside its own box, clear of every other label, and over as little art as can be.

use image::RgbImage;

use super::draw::{Area, brightness};

/// How far a label may stand from its box, on a leader line, when nothing nearer is free.
const LEADER_LENGTHS: [i32; 8] = [8, 16, 26, 38, 54, 76, 104, 140];
const DIRECTIONS: usize = 16;
/// A change in brightness between neighbouring pixels that counts as an edge in the art.
const EDGE_CONTRAST: i32 = 40;

/// A label of `size` that belongs to the box `target`.
pub(super) struct Request {
    pub target: Area,
    pub size: (i32, i32),
}

/// A place within `field` for each request, or `None` where the picture has no room left.
pub(super) fn place(canvas: &RgbImage, field: Area, requests: &[Request]) -> Vec<Option<Area>> {
    let mut places: Vec<Option<Area>> = vec![None; requests.len()];
    let mut order: Vec<usize> = (0..requests.len()).collect();
    // Small boxes choose first: a large one has many more places along its edge.
    order.sort_by_key(|index| requests[*index].target.pixels());
    for index in order {
        let request = &requests[index];
        let mut best: Option<(f32, Area)> = None;
        for distance in std::iter::once(0).chain(LEADER_LENGTHS) {
            let leader_cost = if distance == 0 { 0.0 } else { 5.0 + distance as f32 / 4.0 };
            if best.is_some_and(|(cost, _)| cost <= leader_cost) {
                break;
            }
            let reach = request.target.grown(distance + request.size.0.max(request.size.1) + 4);
            let taken: Vec<Area> = places.iter().flatten().filter(|place| place.meets(reach)).copied().collect();
            let others =
                requests.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, other)| other.target);
            let neighbours: Vec<Area> = others.filter(|other| other.meets(reach)).collect();
            for (preference, place) in if distance == 0 { adjoining(request) } else { around(request, distance) } {
                let is_beaten = |cost: f32| best.is_some_and(|(least, _)| least <= cost);
                let cost = leader_cost + preference;
                if is_beaten(cost) || !field.holds(place) || taken.iter().any(|other| other.meets(place.grown(1))) {
                    continue;
                }
                let cost = cost + confusion(place, request.target, &neighbours);
                if !is_beaten(cost) {
                    let cost = cost + 20.0 * detail(canvas, place);
                    best = if is_beaten(cost) { best } else { Some((cost, place)) };
                }
            }
        }
        places[index] = best.map(|(_, place)| place);
    }
    places
}

/// Places that touch the box, each with a small cost that keeps labels at the top-left when all else is equal.
fn adjoining(&Request { target, size }: &Request) -> Vec<(f32, Area)> {
    let (width, height) = size;
    let (centre_x, centre_y) = target.centre();
    let across = [target.left, target.right - width, centre_x - width / 2];
    let down = [target.top, target.bottom - height, centre_y - height / 2];
    let mut places = Vec::new();
    for (rank, (x, y)) in across.into_iter().zip(down).enumerate() {
        let rank = rank as f32 * 0.4;
        places.push((rank, Area::at(x, target.top - height + 1, size)));
        places.push((rank + 0.9, Area::at(x, target.bottom - 1, size)));
        places.push((rank + 1.0, Area::at(target.left - width + 1, y, size)));
        places.push((rank + 1.1, Area::at(target.right - 1, y, size)));
        let hidden_share = (width * height) as f32 / target.pixels() as f32;
        if target.width() >= width && target.height() >= height {
            let cost = rank + 0.5 + 8.0 * hidden_share;
            places.push((cost, Area::at(x, target.top, size)));
            places.push((cost + 0.9, Area::at(x, target.bottom - height, size)));
        }
    }
    places
}

/// Places about `distance` pixels from the box, all around it.
fn around(&Request { target, size }: &Request, distance: i32) -> Vec<(f32, Area)> {
    let (centre_x, centre_y) = target.centre();
    let reach = |side: i32, label: i32| ((side + label) / 2 + distance) as f32;
    let place = |turn: usize| {
        let (sin, cos) = (turn as f32 * std::f32::consts::TAU / DIRECTIONS as f32).sin_cos();
        let to_square = sin.abs().max(cos.abs());
        let x = centre_x + (sin / to_square * reach(target.width(), size.0)) as i32;
        let y = centre_y - (cos / to_square * reach(target.height(), size.1)) as i32;
        (0.0, Area::at(x - size.0 / 2, y - size.1 / 2, size))
    };
    (0..DIRECTIONS).map(place).collect()
}

/// The cost of hiding other boxes, or of standing so near one that the label could be taken for its own.
fn confusion(place: Area, target: Area, neighbours: &[Area]) -> f32 {
    let cost = |other: &Area| {
        if other.grown(-3).holds(place) && other.holds(target) || other.holds(target) && target.holds(place) {
            return 0.0;
        }
        let shared = other.intersection(place).pixels() as f32;
        let nearness = if target.holds(place) && shared == 0.0 { 0.0 } else { 2.0 };
        nearness + 2.0 * shared / place.pixels() as f32 + 24.0 * shared / other.pixels().max(1) as f32
    };
    neighbours.iter().filter(|other| other.meets(place.grown(3))).map(cost).sum()
}

/// The share of the art under `place` that is edges, such as those of lettering.
fn detail(canvas: &RgbImage, place: Area) -> f32 {
    let level = |x: i32, y: i32| brightness(*canvas.get_pixel(x as u32, y as u32));
    let (mut edges, mut samples) = (0, 1);
    for y in (place.top + 1..place.bottom - 2).step_by(3) {
        for x in (place.left + 1..place.right - 2).step_by(2) {
            edges += i32::from((level(x, y) - level(x + 2, y + 2)).abs() > EDGE_CONTRAST);
            samples += 1;
        }
    }
    edges as f32 / samples as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_stay_in_the_picture_and_never_cover_one_another() {
        let (canvas, field) = (RgbImage::new(500, 400), Area::at(0, 0, (500, 400)));
        let mut random = fastrand::Rng::with_seed(7);
        for spread in [1, 40, 380] {
            let mut request = |_| {
                let size = (random.i32(2..80), random.i32(2..80));
                let target = Area::at(200 - random.i32(0..spread) / 2, 200 - random.i32(0..spread) / 2, size);
                Request { target, size: (24, 16) }
            };
            let requests: Vec<_> = (0..50).map(&mut request).collect();
            let places: Vec<Area> = place(&canvas, field, &requests).into_iter().flatten().collect();
            assert_eq!(places.len(), 50, "spread {spread}");
            for (index, one) in places.iter().enumerate() {
                assert!(field.holds(*one));
                assert!(!places[..index].iter().any(|other| other.meets(*one)));
            }
        }
    }
}
