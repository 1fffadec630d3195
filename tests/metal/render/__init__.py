"""Scenes: draws that both Dawn and the stand-in can render."""
