"""What to do to a picture: find its subject, plan a resize, or remove an object."""
