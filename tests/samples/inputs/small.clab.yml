name: small
topology:
  defaults:
    kind: linux
  nodes:
    leaf1:
      kind: nokia_srlinux
    leaf2:
      kind: nokia_srlinux
    spine1:
      kind: nokia_srlinux
    node1:
    node2:
    node3:
    node4:
  links:
    - endpoints: ["node1:eth1", "leaf1:swp1"]
    - endpoints: ["node1:eth2", "leaf2:swp1"]
    - endpoints: ["node2:eth1", "leaf1:swp2"]
    - endpoints: ["node2:eth2", "leaf2:swp2"]
    - endpoints: ["node3:eth1", "leaf1:swp3"]
    - endpoints: ["node3:eth2", "leaf2:swp3"]
    - endpoints: ["node4:eth1", "leaf1:swp4"]
    - endpoints: ["node4:eth2", "leaf2:swp4"]
    - endpoints: ["leaf1:swp5", "spine1:swp1"]
    - endpoints: ["leaf1:swp6", "spine1:swp2"]
    - endpoints: ["leaf2:swp5", "spine1:swp3"]
    - endpoints: ["leaf2:swp6", "spine1:swp4"]
