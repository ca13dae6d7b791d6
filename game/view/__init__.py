"""Pictures of a world. Nothing here changes one, or touches its random stream."""
