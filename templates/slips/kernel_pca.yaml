- say: That is the value if the kernel matrix is not centred.
  options: {centre: false}
- say: That is the value without the kernel's constant.
  when: g.kernel == "polynomial"
  options: {constant: 0}
- say: That is the value without the square root of the eigenvalue.
  in: projection
  change: {sqrt(eigenvalue): 1}
