"""What every page and API call needs: who is asking, rate limits, errors and middleware."""
