import anthropic

from models import Booking

anthropic.Anthropic().messages.create(
    model="claude-sonnet-4-6",
    max_tokens=1024,
    messages=[{"role": "user", "content": "A table for two, please."}],
    tools=[
        {
            "name": "book_table",
            "description": "Books a table.",
            "strict": True,
            "input_schema": Booking.model_json_schema(),
        }
    ],
)
