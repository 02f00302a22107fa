"""The method `bottomline`: score whole sets of sentences, not one sentence at a time."""
