"""How well each way of resizing treats subjects, faces and straight lines."""
