"""What every feature's API router shares."""
