"""A child's way through her lessons: what she writes next, how it is marked, and how that is kept."""
