// danfojs loads TensorFlow, Plotly, SheetJS, mathjs and table, and joining and summing use none of
// them. It only asks whether its data is a tensor.
exports.Tensor = class {};
