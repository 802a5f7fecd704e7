"""Runs each module from stdin with the real libraries, and prints the tool that its expression gives."""

import asyncio
import json
import logging
import sys
import types
import warnings

warnings.simplefilter("ignore")
logging.disable()


def from_langchain(tool, strict=None):
    """The steps of `ChatAnthropic`, which calls this converter."""
    from langchain_core.utils.function_calling import convert_to_openai_tool

    function = convert_to_openai_tool(tool, strict=strict)["function"]
    return {"name": function["name"], "description": function["description"], "input_schema": function["parameters"]}


def from_mcp(tool):
    described = {} if tool.description is None else {"description": tool.description}
    return {"name": tool.name, "input_schema": tool.inputSchema, **described}


def from_sdk_server(server):
    return from_mcp(asyncio.run(server.list_tools())[0])


def from_fastmcp(server):
    return from_mcp(asyncio.run(server.list_tools())[0].to_mcp_tool())


def emit(index, source, expression):
    module = types.ModuleType(f"generated_{index}")
    sys.modules[module.__name__] = module
    try:
        exec(source, vars(module))
        return {"tool": json.loads(json.dumps(eval(expression, {**globals(), **vars(module)})))}
    except Exception as error:
        return {"error": repr(error)}


json.dump([emit(index, **job) for index, job in enumerate(json.load(sys.stdin))], sys.stdout)
