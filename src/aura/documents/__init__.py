"""The wire types and their intrinsic validation."""
