"""What neural networks can and cannot approximate, checked by Lean."""
