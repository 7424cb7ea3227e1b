mod analysis;
mod brute_force;
mod positions;
