import { defineTools } from "@anyagent/core/adapter";
export const toolCall = defineTools({
  names: {
    run_command: "bash",
    view_file: "read",
    write_to_file: "write",
    replace_file_content: "edit",
    multi_replace_file_content: "edit",
    grep_search: "grep",
    find_by_name: "glob",
    search_web: "webSearch",
    read_url_content: "webFetch",
  },
  pathFields: ["TargetFile", "AbsolutePath"],
  commandField: "CommandLine",
});
