// The calculator on the page.

addTool("calculator", {
  title: ["Calculator", "计算器", "計算機"],
});
