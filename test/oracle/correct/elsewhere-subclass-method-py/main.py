from base import Base
class Agent(Base):
    def tools(self):
        return super().tools() + [{"name": "lookup", "description": "Does lookup.", "input_schema": {"type": "object", "properties": {}}}]
Agent().run()
