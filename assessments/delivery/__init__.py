"""Email and webhooks. Each message is a `Delivery` row, which the outbox sends and retries."""
