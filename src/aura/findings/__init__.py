"""The one bridge between research and knowledge."""
