from pydantic import BaseModel, Field


class Booking(BaseModel, extra="forbid"):
    guests: int = Field(ge=1, description="How many people come.")
