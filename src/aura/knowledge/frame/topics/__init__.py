"""Problems that are about numbers, figures or prices rather than about who has what."""
