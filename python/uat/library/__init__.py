"""The main job: build the Lean library, audit it, extract its theorems and cross-check them."""
