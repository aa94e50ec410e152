// Units on the page.

addTool("units", {
  title: ["Units", "单位换算", "單位換算"],
  terms: {
    factor: ["Factor", "换算系数", "換算係數"],
    multiply_by: ["Multiply by", "乘以", "乘以"],
    divide_by: ["Divide by", "除以", "除以"],
  },
});
