// Panel drops what a kernel sends to a cell that is still being drawn, and may then misread the rest.
{
  const manager = window.PyViz.comm_manager
  const register = manager.register_target
  manager.register_target = (cell, comm, receive) => {
    const waiting = []
    const deliver = () => {
      if (window.PyViz.plot_index?.[cell] || cell in Bokeh.index) waiting.splice(0).forEach(receive)
      else setTimeout(deliver, 50)
    }
    register.call(manager, cell, comm, (part) => waiting.push(part) === 1 && deliver())
  }
}
