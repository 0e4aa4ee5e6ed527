"""The app to double-click: `ustolu serve --open`, for somebody who has no terminal."""
