# Toolvet's sample
#
# Point at the underlined type: the hover says which versions this model takes.
# The light bulb moves the tool, its fields and its beta together.
import anthropic

client = anthropic.Anthropic()

reply = client.beta.messages.create(
    model="claude-opus-5-6",
    max_tokens=1024,
    betas=["computer-use-2025-11-24"],
    messages=[{"role": "user", "content": "Open the settings."}],
    tools=[
        {
            "type": "computer_20251124",
            "name": "computer",
            "display_width_px": 1280,
            "display_height_px": 800,
        },
    ],
)
